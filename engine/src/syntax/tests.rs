use super::*;

fn text_of(document: &str, span: Span) -> &str {
    &document[span.range()]
}

fn function(document: &str) -> std::rc::Rc<FunctionDef> {
    match &parse(document).unwrap().body[0].kind {
        StmtKind::FunctionDef(function) => function.clone(),
        other => panic!("not a function: {other:?}"),
    }
}

#[test]
fn pasted_text_keeps_its_places() {
    for document in [
        "def f(é):\n    return é + 1",
        "\u{feff}def f(é):\r\n\treturn é + 1\r\n",
        "def f(é):\r    return é + 1\r",
        "\n# a comment\n      def f(é):\n\n          return é + 1\n",
        ">>> def f(é):\n...     return é + 1\n...\n>>> f(1)\n2\n",
        "  >>> def f(é):\r\n  ...     return é + 1\r\n",
        ">>> def f(é):\n    return é + 1\n",
        ">>> def f(é):\n...     return é + 1\n>>> f(a)\narray([[[1]],\n\n       ...\n\n       [[2]]])\n>>> f(1)\n",
        "In [1]: def f(é):\n   ...:     return é + 1\n   ...:\n\nIn [2]: f(a)\nOut[2]:\n1 2\n",
        "In [ ]:\ndef f(é):\n    return é + 1\nf(a)\nOut[12]: 1 2\n",
    ] {
        assert_eq!(text_of(document, function(document).body[0].span), "return é + 1", "{document:?}");
    }
}

#[test]
fn notebook_lines_are_only_found_between_statements() {
    let document = "!pip install it's\nx = (7\n% 2)\ns = '''\n% for i in y:\n'''\n%timeit -n 5 -r2 f(x)\n";
    let module = parse(document).unwrap();
    assert_eq!(
        module.skipped_lines.iter().map(|line| text_of(document, *line)).collect::<Vec<_>>(),
        ["!pip install it's"]
    );
    let StmtKind::Timed { magic: TimingMagic::Timeit { number: Some(5), repeat: Some(2) }, body } =
        &module.body[3].kind
    else {
        panic!("not timed: {:?}", module.body[3]);
    };
    assert_eq!(text_of(document, body[0].span), "f(x)");
}

#[test]
fn fences_and_exported_shell_commands_are_skipped() {
    let document = "```python\nget_ipython().system('nvidia-smi')\nx = \"\"\"\n```\n\"\"\"\n```\n";
    let skipped: Vec<_> = parse(document).unwrap().skipped_lines.iter().map(|line| text_of(document, *line)).collect();
    assert_eq!(skipped, ["```python", "get_ipython().system('nvidia-smi')", "```"]);
}

#[test]
fn files_of_other_kinds_are_named() {
    for (document, kind) in [
        ("{\"cells\": [], \"nbformat\": 4}", "notebook"),
        ("\n<!DOCTYPE html>\n<p>", "web page"),
        ("{\\rtf1\\ansi import numpy}", "rich text"),
    ] {
        assert!(parse(document).unwrap_err().message.contains(kind), "{document}");
    }
}

#[test]
fn every_letter_of_a_string_knows_its_place() {
    let document = "  ('''K\\n\\x21\\\r\n  L\r\n  \\u00e9M\\q''' r'\\nN'\r\n   'O')";
    let StmtKind::Expr(Expr { kind: ExprKind::Str(literal), .. }) = &parse(document).unwrap().body[0].kind else {
        panic!("not a string");
    };
    assert_eq!(&*literal.text, "K\n!L\néM\\q\\nNO");
    for letter in ['K', 'L', 'M', 'N', 'O'] {
        let offset = literal.text.find(letter).unwrap() as u32;
        let (in_text, in_document) = literal.places.iter().rfind(|place| place.0 <= offset).unwrap();
        assert_eq!((in_document + offset - in_text) as usize, document.find(letter).unwrap());
    }
}

#[test]
fn scopes_separate_local_free_and_captured_names() {
    let scope = &function("def f(a, b):\n  global g\n  g = c = np.sum([a * i + n for i in b])\n").scope;
    let joined = |names: &[Name]| names.join(" ");
    assert_eq!([joined(&scope.locals), joined(&scope.free), joined(&scope.captured)], ["a b c", "np g n", "a"]);
}

#[test]
fn syntax_errors_name_their_cause_and_place() {
    for (document, place, words) in [
        ("print(“hi”)", "“", "curly quote"),
        ("x =\u{a0}1", "\u{a0}", "non-breaking space"),
        ("x = f(1,\ny = 2\nz = 3\n", "(", "never closed"),
        ("x = [1, 2)\n", ")", "does not match"),
        ("x = 'abc\ny = 1\n", "'abc", "never closed"),
        ("if x\n  pass\n", "\n", "`:` is missing"),
        ("if x = 1:\n  pass\n", "=", "cannot be a condition"),
        ("print 'a'\n", "'a'", "parentheses"),
        ("if a && b:\n  pass\n", "&", "`&&`"),
        ("x = 1\n  y = 2\n", "  ", "no block begins"),
        ("for i in x:\n  pass\nbreak\n", "break", "outside a loop"),
        ("print（1）", "（", "full-width"),
        ("x = 1.0f", "f", "take no `f`"),
        ("int i = 0", "i", "does not declare"),
        ("if (x) {\n  y = 1\n}", "{", "no braces"),
        ("if i &lt; 4:\n  pass", ";", "web page"),
        ("1 import numpy\n2 x = 1", "import", "begins with a number"),
        ("pip install numba", "install", "shell command"),
        ("#include <stdio.h>\nint main() {}", "main", "this is C"),
        ("def f(a, a): pass", "a", "already a parameter"),
    ] {
        let error = parse(document).unwrap_err();
        assert_eq!((error.code, text_of(document, error.span)), (Code::Syntax, place), "{document:?}: {error}");
        assert!(error.message.contains(words), "{document:?}: {error}");
    }
}

#[test]
fn deep_nesting_is_a_limit_not_an_overflow() {
    let blocks: String = (0..500).map(|depth| format!("{}if x:\n", " ".repeat(depth))).collect();
    for count in [300, 100_000] {
        for document in [
            format!("{}1{}", "(".repeat(count), ")".repeat(count)),
            format!("{}1{}", "f(".repeat(count), ")".repeat(count)),
            format!("{}1", "-".repeat(count)),
            format!("{}1", "1 + ".repeat(count)),
            format!("{}1", "2 ** ".repeat(count)),
            format!("{}1", "lambda: ".repeat(count)),
            format!("{}1", "lambda a, b=".repeat(count)),
            format!("{}1", "lambda a={1: 2}, b=".repeat(count)),
            format!("{}1", "1 if x else ".repeat(count)),
            format!("x{}", ".y".repeat(count)),
            format!("x{}", "[0]()".repeat(count)),
            format!("if x: pass\n{}", "elif x: pass\n".repeat(count)),
            format!("{blocks}{}pass", " ".repeat(500)),
        ] {
            assert_eq!(parse(&document).unwrap_err().code, Code::Limit, "{}", &document[..20]);
        }
    }
}
