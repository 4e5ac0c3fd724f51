//! Wrong and unsupported C, and C that is too large.

use super::{HERE, assert_reported, run, with_thread};

/// `before` is at the top of the file, and `body` within a kernel.
fn document(before: &str, body: &str) -> String {
    format!("{before}\n__kernel void k(__global float *a, __global const int *c, int n)\n{{\n    {body}\n}}\n")
}

fn assert_refused(before: &str, body: &str, code: &str, words: &str) {
    assert_reported("k.cl", &document(before, body), code, words);
}

#[test]
fn unsupported_c_is_named_at_its_line() {
    for (before, body, words) in [
        ("int f(int n) {\n return n < 2 ? 1 : n * f(n - 1); /*!*/\n}", "a[0] = f(n);", "cannot recurse"),
        (
            "int g(int);\nint f(int n) { return g(n); }\nint g(int n) { return f(n); } /*!*/",
            "a[0] = f(n);",
            "cannot recurse",
        ),
        ("int unused(int n) { return unused(n); } /*!*/", "", "cannot recurse"),
        ("", "float (*f)(float); /*!*/", "function pointers"),
        ("typedef int (*Rule)(int); /*!*/", "", "function pointers"),
        ("float apply(float f(float)) { return f(1); } /*!*/", "", "function pointers"),
        ("int f(int x) { return x; }", "a[0] = f; /*!*/", "function pointers"),
        ("__kernel void j(read_only image2d_t picture) {} /*!*/", "", "images"),
        ("__constant sampler_t nearest = 0; /*!*/", "", "images"),
        ("", "write_imagef(a, 0, 0); /*!*/", "images"),
        ("", "goto end; /*!*/\nend: return;", "`goto`"),
        ("struct S { int bits : 3; }; /*!*/", "", "bit-fields"),
        ("#include \"mine.h\" /*!*/", "", "cannot be included"),
        ("template <typename T> T f(T x) { return x; } /*!*/", "", "templates"),
        ("__global int counter; /*!*/", "", "outlive the launch"),
        ("", "long address = (long)a; /*!*/", "has no number"),
        ("", "float *p = malloc(4); /*!*/", "allocation"),
    ] {
        assert_refused(before, body, "unsupported", words);
    }
}

#[test]
fn mistakes_are_named_at_their_line() {
    for (before, body, code, words) in [
        ("", "int i = 0 /*!*/\n a[i] = 1;", "syntax", "expected `;`"),
        ("", "a[0] = 1f; /*!*/", "syntax", "`1.0f`"),
        ("", "break; /*!*/", "syntax", "outside any loop"),
        ("#if 1 /*!*/", "", "syntax", "no `#endif`"),
        ("#error too wide /*!*/", "", "assertion", "too wide"),
        ("", "flaot x; /*!*/", "name", "`float`"),
        ("", "int count = 0;\n a[0] = cuont; /*!*/", "name", "`count`"),
        ("", "a[get_global_idx(0)] = 0; /*!*/", "name", "`get_global_id`"),
        ("", "for (int i = 0; i < n; i++) {}\n a[i] = 0; /*!*/", "name", "not declared"),
        ("", "int i;\n float i; /*!*/", "name", "declared twice"),
        ("#define FIRST(p) p[missing]", "FIRST(a) = 0; /*!*/", "name", "`FIRST` is defined here"),
        ("#define TWICE(x) (2 * (x))", "a[0] = TWICE(\n missing); /*!*/", "name", "`missing`"),
        ("", "float2 v = 0; a[0] = v.z; /*!*/", "name", "no member `z`"),
        ("", "c[0] = 1; /*!*/", "type", "`c` is read-only"),
        ("", "a[0] = a[1] % 2; /*!*/", "type", "`fmod`"),
        ("", "a[0][1] = 2; /*!*/", "type", "one axis"),
        ("", "a[0.5f] = 2; /*!*/", "type", "an index is an integer"),
        ("", "float table[n]; /*!*/", "type", "known when the kernel is compiled"),
        ("", "int size = 2;\n size++;\n float table[size]; /*!*/", "type", "known when the kernel is compiled"),
        ("", "int two[2] = {1, 2, 3}; /*!*/", "type", "no room"),
        ("", "float4 v = (float4)(1, 2, 3); /*!*/", "type", "4 components"),
        ("", "int4 v = (float4)(1); /*!*/", "type", "`convert_int4`"),
        ("", "__local float *p = a; /*!*/", "type", "address space"),
        ("", "__local int total = 0; /*!*/", "type", "initial value"),
        ("", "atomic_add(a[0], 1); /*!*/", "type", "address"),
        ("", "printf(\"%d\", a[0]); /*!*/", "type", "cannot print"),
        ("", "return 1; /*!*/", "type", "writing to arrays"),
        ("float f(float x, float y) { return x; }", "a[0] = f(1); /*!*/", "type", "takes 2 arguments"),
        ("", "switch (n) { case 1:\n case 1: break; } /*!*/", "value", "already"),
    ] {
        assert_refused(before, body, code, words);
    }
}

#[test]
fn faults_of_pointers_and_returns_are_found_when_they_happen() {
    for (before, body, code, words) in [
        ("", "__global float *p = n > 9 ? a : 0;\n *p = 1; /*!*/", "out-of-bounds", "points to nothing"),
        ("", "float m[2][3] = {0};\n m[0][n] = 1; /*!*/", "out-of-bounds", "`m[0][4]`"),
        ("", "float x = 0;\n (&x)[n] = 1; /*!*/", "out-of-bounds", "`x"),
        ("", "a[0] = *(__global int *)((__global char *)a + n - 1); /*!*/", "value", "not aligned"),
        ("int f(int n) { if (n < 0) return 1; }", "a[0] = f(n); /*!*/", "uninitialized-read", "without returning"),
        ("", "for (int i = 0; i < 9; i += n - 4) a[0] = i; /*!*/", "limit", "never reaches its end"),
        ("", "assert(n == 3); /*!*/", "assertion", "`n == 3`"),
    ] {
        let launch = "k(thr.to_device(np.ones(4, np.float32)), thr.array(1, np.int32), np.int32(4), global_size=1)";
        assert_reported(
            "k.py",
            &with_thread(&format!("thr.compile('''{}''').{launch}", document(before, body))),
            code,
            words,
        );
    }
}

#[test]
fn macros_without_end_meet_a_limit() {
    assert_refused("#define DOWN(x) (DOWN(x - 1) + 1)", "a[0] = DOWN(n); /*!*/", "limit", "without end");
    assert_refused("#define PING PONG\n#define PONG PING", "a[0] = PING; /*!*/", "limit", "without end");
    let doubling: String = (1..40).map(|level| format!("#define M{level} M{0} M{0}\n", level - 1)).collect();
    assert_refused(&format!("#define M0 ;\n{doubling}"), "M39 /*!*/", "limit", "tokens");
    assert_refused(
        "#define F(x) x",
        &format!("a[0] = {}1{}; {HERE}", "F(".repeat(100), ")".repeat(100)),
        "limit",
        "nested",
    );
}

#[test]
fn deep_and_large_code_meets_a_limit() {
    // The page and the command have a stack of this size.
    std::thread::Builder::new().stack_size(8 << 20).spawn(refuse_deep_and_large_code).unwrap().join().unwrap();
}

fn refuse_deep_and_large_code() {
    let deep =
        |open: &str, core: &str, close: &str| format!("{}{core}{}; {HERE}", open.repeat(3000), close.repeat(3000));
    for body in [
        deep("(", "n", ")"),
        deep("{", "", "}"),
        deep("- ", "n", ""),
        deep("", "a", "[0]"),
        deep("if (n) ", "", ""),
        deep("n ? 1 : ", "0", ""),
        deep("n = ", "0", ""),
        deep("(int)", "n", ""),
        deep("struct { ", "int x;", " } y;"),
    ] {
        assert_refused("", &body, "limit", "nested");
    }
    let calls = |count: usize, body: &str| {
        (1..count)
            .map(|level| format!("int f{level}(int x) {{ return {}; }} ", body.replace('@', &(level - 1).to_string())))
            .collect::<String>()
    };
    assert_refused(
        &format!("int f0(int x) {{ return x; }} {} {HERE}", calls(500, "f@(x)")),
        "a[0] = f499(n);",
        "limit",
        "nested",
    );
    assert_refused(
        &format!("int f0(int x) {{ return x; }} {} {HERE}", calls(30, "f@(x) + f@(x)")),
        "a[0] = f29(n);",
        "limit",
        "operations",
    );
    assert_refused("", "float huge[1 << 30]; /*!*/", "limit", "bytes");
}

#[test]
fn a_long_sum_and_a_long_switch_are_not_deep() {
    let cases: String = (0..300).map(|number| format!("case {number}: a[1] = {number}; break; ")).collect();
    run("k.cl", &document("", &format!("a[0] = n{}; switch (n) {{ {cases} }}", " + a[1]".repeat(2000))))
        .completed()
        .unwrap();
}

#[test]
fn every_start_of_a_program_is_compiled_or_refused() {
    let whole = include_str!("../../../www/examples/blur.cl");
    for end in (0..whole.len()).step_by(5) {
        let run = run("blur.cl", &whole[..end]);
        assert!(
            run.outcome.is_some() && run.findings.iter().all(|found| found.code != "internal"),
            "{}",
            run.rendered()
        );
    }
}

#[test]
fn wrong_arguments_name_their_parameter() {
    let start = format!(
        "k = thr.compile('''{}''').k\na, c = thr.array(4, np.float32), thr.array(4, np.int32)\n",
        document("", "")
    );
    for (call, code, words) in [
        ("k(a, c, 4, global_size=4)", "type", "`np.int32(...)`"),
        ("k(a, c, np.int64(4), global_size=4)", "type", "`n` is `int`"),
        ("k(np.ones(4, np.float32), c, np.int32(4), global_size=4)", "type", "`thr.to_device(a)`"),
        ("k(thr.array(4, np.float64), c, np.int32(4), global_size=4)", "type", "an array of float64"),
        ("k(a[1:], c, np.int32(4), global_size=3)", "value", "is given a view"),
        ("k(a, c, global_size=4)", "type", "takes 3 arguments"),
        ("k(a, c, np.int32(4))", "type", "global_size"),
        ("k(a, c, np.int32(4), global_size=5, local_size=2)", "launch", "not a multiple"),
    ] {
        assert_reported("k.py", &with_thread(&format!("{start}{call}  # {HERE}\n")), code, words);
    }
}

#[test]
fn a_required_group_size_is_the_default_and_any_other_gets_a_warning() {
    let kernel = "kernel __attribute__((reqd_work_group_size(2 * 2, 1, 1))) void k(global int *a) \
                  { a[get_global_id(0)] = get_local_id(0); }";
    let start = format!("k = thr.compile('{kernel}').k\na = thr.array(8, np.int32)\n");
    let run = run("k.py", &with_thread(&format!("{start}k(a, global_size=8)\nprint(a.get())\n")));
    assert_eq!((&*run.stdout, run.findings.len()), ("[0 1 2 3 0 1 2 3]\n", 0));
    let other = with_thread(&format!("{start}k(a, global_size=8, local_size=8)  # {HERE}\n"));
    assert_reported("k.py", &other, "launch", "requires groups of [4, 1, 1]");
}
