//! What is said of a template points into the text that the user wrote.

use super::{assert_reported, with_thread};

fn launching(source: &str) -> String {
    with_thread(&format!(
        "width = 4\nprogram = thr.compile({source}, render_kwds=dict(taps=[1, 2], zero=0))\nprogram.k(thr.array(4, np.int32), global_size=1)\n"
    ))
}

#[test]
fn errors_point_through_a_template() {
    for (lines, code, words) in [
        ("%for tap in taps:\na[0] = ${tap};\n%endfor\na[1] = missing; /*!*/", "name", "`missing`"),
        ("%for tap in taps:\na[0] = 0;\na[2 + ${tap}] = 1; /*!*/\n%endfor", "out-of-bounds", "`a[4]`"),
        ("a[0] = ${'oops'}; /*!*/", "name", "`oops`"),
        ("a[0] = 1;\na[0] = ${missing}; /*!*/", "name", "render_kwds"),
        ("<%\n  x = 1\n  y = x / zero  # /*!*/\n%>", "value", "ZeroDivisionError"),
        ("%if zero:\n%elif taps[5]:  # /*!*/\n%endif", "out-of-bounds", "IndexError"),
        ("a[0] = 1;\na[0] = ${1 +}; /*!*/", "syntax", ""),
        ("%for tap in taps:  # /*!*/\na[0] = 1;", "syntax", "no `%endfor`"),
        ("%for tap in taps:\n%endif /*!*/", "syntax", "still open"),
        ("<%include file='other'/> /*!*/", "unsupported", "Snippet"),
        ("%while True:\n${'x' * 9999} /*!*/\n%endwhile", "limit", "bytes of C"),
        ("a[0] = \\\n  \\x31 + missing; /*!*/", "name", "`missing`"),
    ] {
        assert_reported(
            "t.py",
            &launching(&format!("\"\"\"\nKERNEL void k(GLOBAL_MEM int *a) {{\n{lines}\n}}\"\"\"")),
            code,
            words,
        );
    }
}

#[test]
fn errors_point_into_a_string_that_was_computed() {
    for source in [
        "f\"\"\"\nKERNEL void k(GLOBAL_MEM int *a)\n{{\n    a[0] = 0;\n    a[{width}] = 1; /*!*/\n}}\"\"\"",
        "\"\"\"\nKERNEL void k(GLOBAL_MEM int *a)\n{\n    int n = %d;\n    a[n] = 1; /*!*/\n}\"\"\" % width",
        "'#define N 4\\n' + \"\"\"\nKERNEL void k(GLOBAL_MEM int *a)\n{\n    a[N] = 1; /*!*/\n}\"\"\"",
    ] {
        assert_reported("t.py", &launching(source), "out-of-bounds", "`a[4]`");
    }
}

#[test]
fn errors_point_into_snippets_and_modules() {
    let using = "thr.compile('KERNEL void k(GLOBAL_MEM int *a) {\\n ${part()}; }', render_kwds=dict(part=part))";
    for part in [
        "cluda.Snippet.create('''\na[0] = missing /*!*/\n''')",
        "cluda.Module.create('''\nint ${prefix}f() { return missing; } /*!*/\n#define ${prefix}\n''')",
    ] {
        assert_reported("t.py", &with_thread(&format!("part = {part}\n{using}\n")), "name", "`missing`");
    }
}
