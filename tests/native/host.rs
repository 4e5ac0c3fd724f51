//! Host Python: programs against CPython's output, mistakes, files as people save them, and the limits.

use std::fs;

use ndlab::session::{Document, Event, Outcome, Request, RunOptions, Session, Severity};
use ndlab_tests::{Transcript, programs};
use pollster::block_on;

fn options(seconds: f64) -> RunOptions {
    let mut options = RunOptions::default();
    options.device = Some("sim".to_owned());
    options.time_limit = Some(seconds);
    options
}

fn run_in(session: &mut Session, program: &str) -> Transcript {
    block_on(Transcript::of_run(session, "host.py", program, options(300.0)))
}

fn run(program: &str) -> Transcript {
    run_in(&mut Session::new(), program)
}

/// Checks the error that ends each program: its code, its line, and words that it has.
#[track_caller]
fn assert_errors(table: &[(&str, &str, u32, &str)]) {
    let mut session = Session::new();
    for (program, code, line, words) in table {
        let transcript = run_in(&mut session, program);
        let error = transcript.findings.iter().find(|finding| finding.severity == Severity::Error);
        let error = error.unwrap_or_else(|| panic!("no error from\n{program}"));
        let found = (&*error.code, error.place.as_ref().map(|place| place.line));
        assert_eq!(found, (*code, Some(*line)), "{}", error.rendered);
        assert!(error.rendered.contains(words), "no {words:?} in\n{}", error.rendered);
    }
}

fn assert_recorded_output(prefix: &str, least: usize) {
    let programs: Vec<_> = programs("host").into_iter().filter(|(name, _)| name.starts_with(prefix)).collect();
    assert!(programs.len() >= least, "only {} programs", programs.len());
    let (mut session, mut failures) = (Session::new(), String::new());
    for (name, path) in programs {
        let transcript = run_in(&mut session, &fs::read_to_string(&path).unwrap());
        let expected = fs::read_to_string(path.with_extension("out")).unwrap();
        if transcript.stdout != expected || transcript.completed().is_err() {
            let lines = expected.lines().zip(transcript.stdout.lines()).find(|(expected, found)| expected != found);
            failures += &format!("{name}: expected and found {lines:#?}\n{}", transcript.rendered());
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn python_programs_print_what_cpython_does() {
    assert_recorded_output("python_", 90);
}

#[test]
fn numpy_programs_print_what_numpy_does() {
    assert_recorded_output("numpy_", 60);
}

#[test]
fn a_traceback_shows_each_call() {
    let program = "def inner(a):\n    return a[3]\n\ndef outer():\n    return sorted([[1]], key=inner)\n\nouter()\n";
    let error = &run(program).findings[0];
    assert_eq!((&*error.message, error.place.as_ref().unwrap().line), ("IndexError: list index out of range", 2));
    let labels: Vec<_> = error.labels.iter().map(|label| (label.place.line, &*label.message)).collect();
    assert_eq!(labels, [(5, "`inner` was called here"), (7, "`outer` was called here")]);
}

#[test]
fn mistakes_have_a_line_and_a_way_forward() {
    assert_errors(&[
        ("total = 0\nprint(totl)", "name", 2, "did you mean `total`?"),
        ("a = np.zeros(3)", "name", 1, "import numpy as np"),
        ("n = 8\nrange(n / 2)", "type", 2, "use `//`"),
        ("[].apend(1)", "name", 1, "did you mean `append`?"),
        ("def k(a): pass\nk[1, 1](0)", "type", 2, "@cuda.jit"),
        ("x = 1\nassert x == 2, 'not two'", "assertion", 2, "not two"),
        ("import statistics\n\nstatistics.mean([])", "value", 3, "at least one data point"),
        ("import sys\nsys.exit(3)", "value", 2, "status 3"),
        ("try:\n    1 / 0\nexcept Exception:\n    {}['k']", "value", 4, "while handling ZeroDivisionError"),
    ]);
}

#[test]
fn what_is_absent_is_named_with_the_nearest_thing() {
    assert_errors(&[
        ("x = 1\nimport scipy.signal", "unsupported", 2, "`numpy` and `math`"),
        ("import cupy as cp", "unsupported", 1, "to_device"),
        ("import nunpy", "unsupported", 1, "did you mean `numpy`?"),
        ("import math\nmath.sqroot(2)", "unsupported", 2, "did you mean `math.sqrt`?"),
        ("from itertools import permutation", "unsupported", 1, "itertools.permutations"),
        ("import numpy as np\nnp.zeros(2).reshap(2)", "unsupported", 2, "did you mean `reshape`?"),
        ("name = input()", "unsupported", 1, "sys.argv"),
        ("class Meta(type): pass", "unsupported", 1, "__init_subclass__"),
        ("async def f(): pass", "unsupported", 1, "async"),
    ]);
    let fallback = run("try:\n    import cupy\nexcept ImportError:\n    print('without')");
    assert_eq!((&*fallback.stdout, fallback.findings.len()), ("without\n", 0));
}

#[test]
fn pytest_checks_pass_and_fail() {
    let passing = "\
import pytest, warnings
with pytest.raises(ValueError, match=r'base \\d+') as caught:
    int('x')
pytest.raises((KeyError, ZeroDivisionError), divmod, 1, 0)
with pytest.warns(UserWarning, match='care'):
    warnings.warn('take care')
print(caught.type.__name__, [0.1 + 0.2] == pytest.approx([0.3]), 1.01 == pytest.approx(1))
";
    assert_eq!(run(passing).stdout, "ValueError True False\n");
    assert_errors(&[
        ("import pytest\nwith pytest.raises(KeyError):\n    pass", "assertion", 2, "DID NOT RAISE"),
        ("import pytest\nwith pytest.raises(KeyError):\n    1 / 0", "value", 3, "division by zero"),
        ("import pytest\nwith pytest.raises(ValueError, match='zz'):\n    int('x')", "assertion", 2, "'zz'"),
        ("import pytest\nwith pytest.warns(UserWarning):\n    pass", "assertion", 2, "DID NOT WARN"),
    ]);
}

#[test]
fn a_warning_is_reported_once_at_its_line() {
    let transcript = run("import warnings\nfor _ in range(3):\n    warnings.warn('old', FutureWarning)");
    let [warning] = &transcript.findings[..] else { panic!("{}", transcript.rendered()) };
    let line = warning.place.as_ref().unwrap().line;
    assert_eq!((warning.severity, line, &*warning.message), (Severity::Warning, 3, "FutureWarning: old"));
}

#[test]
fn notebook_lines_are_timed_or_skipped() {
    let transcript =
        run("!nvidia-smi\nruns = []\n%timeit -n 4 -r 3 runs.append(1)\n%time x = len(runs)\nprint(x)\n%timeit x + 1");
    let lines: Vec<_> = transcript.stdout.lines().collect();
    assert!(lines[0].ends_with("per loop (mean ± std. dev. of 3 runs, 4 loops each)"), "{lines:?}");
    assert!(lines[1].starts_with("Wall time: ") && lines[2] == "12" && lines[3].contains("per loop"), "{lines:?}");
    let [note] = &transcript.findings[..] else { panic!("{}", transcript.rendered()) };
    assert_eq!((note.severity, note.place.as_ref().unwrap().line), (Severity::Note, 1));
}

#[test]
fn a_notebook_timing_can_be_kept() {
    let run = run("
calls, kept, text = [], {}, 'x = %timeit y'
for n in (2,):
    kept[n] = %timeit -o -n 3 -r2 calls.append(
        n)
print(len(calls), kept[2].loops, kept[2].repeat, kept[2].best <= kept[2].average, text)");
    assert!(run.stdout.ends_with("each)\n6 3 2 True x = %timeit y\n"), "{}{}", run.stdout, run.rendered());
}

#[test]
fn arguments_reach_argparse() {
    let program =
        "import argparse\np = argparse.ArgumentParser()\np.add_argument('-n', type=int)\nprint(p.parse_args().n + 1)";
    let mut options = options(300.0);
    options.arguments = vec!["-n".into(), "41".into()];
    assert_eq!(block_on(Transcript::of_run(&mut Session::new(), "host.py", program, options)).stdout, "42\n");
}

#[test]
fn files_as_people_save_them_give_the_clean_result() {
    let clean = "\
import numpy as np
from numba import cuda
@cuda.jit
def größe(a):
    i = cuda.grid(1)
    if i < a.size:
        a[i] = i
π = np.zeros(3, np.int32)
größe[1, 4](π)
print(π, '''two
lines''')
1 / 0
";
    let each_line = |change: fn(&str) -> String| clean.lines().map(|line| change(line) + "\n").collect::<String>();
    let is_continuation = |line: &str| line.starts_with([' ', 'd', 'l']);
    let prompted: String =
        clean.lines().map(|line| format!("{} {line}\n", if is_continuation(line) { "..." } else { ">>>" })).collect();
    let mut session = Session::new();
    for saved in [
        clean.to_owned(),
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}"),
        clean.replace("    ", "\t"),
        clean.trim_end().to_owned(),
        each_line(|line| format!("    {line}")),
        each_line(|line| format!("\t{line}\r")),
        prompted,
    ] {
        let transcript = run_in(&mut session, &saved);
        let error = transcript.findings.iter().find(|finding| finding.severity == Severity::Error).unwrap();
        assert_eq!(
            (&*transcript.stdout, error.place.as_ref().unwrap().line),
            ("[0 1 2] two\nlines\n", 12),
            "{saved:?}"
        );
    }
    assert_errors(&[
        ("x = 1\nprint(“hi”)", "syntax", 2, "curly quote"),
        ("x = 1\nprint(‘hi’)", "syntax", 2, "curly quote"),
        ("if True:\n\u{a0}\u{a0}x = 1", "syntax", 2, "non-breaking space"),
    ]);
}

#[test]
fn huge_values_are_limits() {
    assert_errors(&[
        ("x = 10 ** 10 ** 10", "limit", 1, "bits"),
        ("x = 1 << 10 ** 20", "limit", 1, "bits"),
        ("x = 3 << 600_000\nx *= x", "limit", 2, "bits"),
        ("pow(3, 2 ** 100_000, 2 ** 100_000 + 1)", "limit", 1, "modulus"),
        ("print(1 << 100_000)", "value", 1, "4300 digits"),
        ("x = 'a' * 10 ** 12", "limit", 1, "string"),
        ("x = 'a'\nwhile True:\n    x += x", "limit", 3, "string"),
        ("x = ('a' * 10 ** 5).replace('a', 'b' * 10 ** 5)", "limit", 1, "string"),
        ("x = ('a' * 10 ** 5).join(['b'] * 10 ** 5)", "limit", 1, "string"),
        ("x = 'a'.center(10 ** 12)", "limit", 1, "string"),
        ("x = bytes(10 ** 12)", "limit", 1, "string"),
        ("f'{1:9999999999999}'", "limit", 1, "width"),
        ("'%.*f' % (10 ** 9, 1)", "limit", 1, "precision"),
        ("x = [0] * 10 ** 12", "limit", 1, "items"),
        ("x = list(range(10 ** 12))", "limit", 1, "items"),
        ("s, x = 'a' * 10 ** 8, []\nwhile True:\n    x.append(s + 'b')", "limit", 3, "MiB"),
        ("while True:\n    print('x' * 100_000)", "limit", 2, "printed"),
        ("try:\n    [0] * 10 ** 12\nexcept BaseException:\n    pass", "limit", 2, "items"),
        ("C = object\nwhile True:\n    C = type('C', (C,), {})", "limit", 3, "ancestors"),
        ("a = ()\nfor _ in range(99):\n    a = (a, a)\nhash(a)", "limit", 4, "visit"),
        ("a, b = [], []\nfor _ in range(99):\n    a, b = [a, a], [b, b]\na == b", "limit", 4, "visit"),
    ]);
    let long = run(&"# a comment\n".repeat(100_000));
    assert_eq!(long.findings[0].code, "limit");
}

#[test]
fn a_size_that_is_known_beforehand_is_refused_before_any_work() {
    for made in [
        "[print(i) for i in range(10 ** 9)]",
        "[print(i) for i in reversed(range(10 ** 9))]",
        "[print(row) for row in np.zeros(2 ** 25, bool)]",
        "list(print(i) for i in range(10 ** 9))",
        "tuple(map(print, 'a' * 2 ** 25))",
        "[*map(print, enumerate(bytes(2 ** 25)))]",
        "''.join(print(pair) for pair in zip(range(10 ** 9), range(10 ** 10)))",
        "sorted(map(print, range(10 ** 9)))",
    ] {
        let transcript = run(&format!("import numpy as np\n{made}"));
        let error = &transcript.findings[0];
        assert_eq!((&*error.code, error.place.as_ref().unwrap().line, &*transcript.stdout), ("limit", 2, ""), "{made}");
    }
    for items in
        ["repeat(0, 10 ** 9)", "product(range(999), repeat=3)", "permutations(range(30))", "combinations(range(99), 9)"]
    {
        let transcript = run(&format!("from itertools import *\nlist(map(print, {items}))"));
        assert_eq!((&*transcript.findings[0].code, &*transcript.stdout), ("limit", ""), "{items}");
    }
    assert_errors(&[("b''.join([bytes(10 ** 6)] * 10 ** 6)", "limit", 1, "string")]);
    let short = "\
huge = range(10 ** 9)
print([i for i, _ in zip(huge, 'ab')], next(i for i in huge), any(i > 2 for i in huge))
print([i for i in iter(iter(huge).__next__, 2)])";
    assert_eq!(run(short).stdout, "[0, 1] 0 True\n[0, 1]\n");
}

/// A test's thread has 2 MiB of stack and unoptimised frames; the command and the site have 8 MiB.
#[test]
fn endless_recursion_is_a_limit_not_an_overflow() {
    let nested =
        |start: &str, wrap: &str, action: &str| format!("a = {start}\nfor _ in range(3000):\n    a = {wrap}\n{action}");
    let class = |method: &str, action: &str| format!("class A:\n    {method}\n{action}");
    let programs = [
        ("def f():\n    f()\nf()".to_owned(), 2),
        ("import sys; sys.setrecursionlimit(10 ** 9)\ndef f(): f()\nf()".to_owned(), 2),
        ("def f(x):\n    return sorted([x], key=f)\nf(1)".to_owned(), 2),
        ("def f():\n    yield from f()\nlist(f())".to_owned(), 2),
        ("s = 'eval(s)'\neval(s)".to_owned(), 2),
        (class("def __repr__(self): return repr([self])", "print(A())"), 2),
        (class("def __getattr__(self, name): return self.other", "A().x"), 2),
        (class("def __init__(self): A()", "A()"), 2),
        (class("pass", "A.__call__ = A()\nA()()"), 4),
        (class("pass", "A.__get__ = A.x = A()\nA().x"), 4),
        (class("pass", "A.__init__ = A\nA()"), 4),
        (class("pass", "import operator\nA.y = property(operator.attrgetter('y')); A().y"), 4),
        (nested("[]", "[a]", "print(a)"), 4),
        (nested("{}", "{1: a}", "f'{a}'"), 4),
        (nested("()", "(a,)", "{a}"), 4),
        (nested("([], [])", "([a[0]], [a[1]])", "a[0] < a[1]"), 4),
        (nested("int", "(a,)", "isinstance(1, a)"), 4),
        (nested("[1]", "map(abs, a)", "next(a)"), 4),
        (nested("[1]", "zip(a)", "next(a)"), 4),
        (nested("[1]", "(x for x in a)", "next(a)"), 3),
        (nested("1", "ValueError(a)", "print(a)"), 4),
        (nested("print", "a.__call__", "a()"), 4),
    ];
    let table: Vec<_> = programs.iter().map(|(program, line)| (&**program, "limit", *line, "recursion")).collect();
    assert_errors(&table);
    let template = "'{:' * 3000 + '}' * 3000";
    assert_errors(&[(&format!("({template}).format(*range(3000))"), "limit", 1, "recursion")]);
}

#[test]
fn long_chains_are_freed_without_recursion() {
    let links = [
        "[a]",
        "(a,)",
        "{1: a}",
        "Node(a)",
        "close_over(a)",
        "lambda a=a: a",
        "slice(a)",
        "iter([a])",
        "Node(a).method",
        "hold(a)",
        "property(a)",
        "ValueError(a)",
        "type('C', (), {'a': a})",
        "{1: a}.keys()",
        "map(a, ())",
    ];
    let start = "\
class Node:
    def __init__(self, a): self.a = a
    def method(self): pass
def close_over(a): return lambda: a
def hold(a): yield a
";
    let chains: String = links.map(|link| format!("a = None\nfor _ in range(10_000): a = {link}\n")).concat();
    let transcript = run(&format!("{start}{chains}print('freed')"));
    assert_eq!(transcript.stdout, "freed\n", "{}", transcript.rendered());
}

const RUNAWAYS: [&str; 8] = [
    "x = 0\nwhile True: x += 1",
    "x = 0\nsum(range(10 ** 15))",
    "import itertools\nall(itertools.count(1))",
    "import itertools\n-1 in itertools.count()",
    "x = 0\nmax(map(abs, range(10 ** 15)))",
    "def spin(x):\n    while True: pass\nsorted([1], key=spin)",
    "import re\nre.match('(a+)+b', 'a' * 50)",
    "x = list(range(100_000))\nwhile True: x.index(99_999)",
];

#[test]
fn a_runaway_ends_at_the_time_limit_with_its_line() {
    let mut session = Session::new();
    for program in RUNAWAYS {
        let transcript = block_on(Transcript::of_run(&mut session, "host.py", program, options(0.3)));
        let error = &transcript.findings[0];
        assert_eq!((&*error.code, error.place.as_ref().unwrap().line), ("limit", 2), "{}", error.rendered);
    }
}

#[test]
fn a_runaway_can_be_stopped_even_inside_try() {
    let program = "while True:\n    try:\n        sum(range(10 ** 15))\n    except BaseException:\n        pass";
    let (mut session, mut events) = (Session::new(), Vec::<Event>::new());
    let request = Request::Run { document: Document::new("host.py", program), options: options(300.0) };
    block_on(session.handle(request, &mut |event| events.push(event)));
    for _ in 0..3 {
        block_on(session.advance(&mut |event| events.push(event)));
    }
    assert!(session.is_busy());
    assert_eq!(Transcript::of(block_on(session.ask(Request::Stop))).outcome, Some(Outcome::Stopped));
    assert_eq!(run_in(&mut session, "print('next')").stdout, "next\n");
}
