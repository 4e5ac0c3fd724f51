//! What the Python front end says about a kernel's types, what it costs, and how it meets very large ones.

use ndlab::session::{Analysis, Document, Event, Request, RunOptions, Session, Target};
use ndlab_tests::Transcript;
use pollster::block_on;

/// The line on which [`program`] puts the first line of the body.
const FIRST_LINE: u32 = 7;

fn program(options: &str, body: &str) -> String {
    let body: String = body.lines().map(|line| format!("    {line}\n")).collect();
    format!(
        "import math\nimport numpy as np\nfrom numba import cuda\n@cuda.jit({options})\ndef kernel(x, n, rate):\n    \
         i = cuda.grid(1)\n{body}kernel[1, 4](np.ones(4, np.float32), np.ones(4, np.int32), 0.1)\n"
    )
}

fn on(device: &str) -> RunOptions {
    let mut options = RunOptions::default();
    options.device = Some(device.to_owned());
    options
}

fn check(program: &str) -> Analysis {
    let request = Request::Check { revision: 1, document: Document::new("page.py", program) };
    match block_on(Session::new().ask(request)).pop() {
        Some(Event::Checked { analysis, .. }) => analysis,
        other => panic!("{other:?}"),
    }
}

fn run(program: &str) -> Transcript {
    block_on(Transcript::of_run(&mut Session::new(), "page.py", program, on("sim")))
}

fn emitted(program: &str, target: Target) -> String {
    let request =
        Request::EmitFirst { document: Document::new("page.py", program), options: on("sim"), kernel: None, target };
    let events = block_on(Session::new().ask(request));
    let found = events.iter().find_map(|event| if let Event::Emitted(code) = event { Some(code) } else { None });
    String::from_utf8(found.unwrap_or_else(|| panic!("{events:?}")).code.clone()).unwrap()
}

#[test]
fn a_variable_has_the_promotion_of_its_values() {
    for (body, hover) in [
        ("v = 0.0\nfor k in range(4):\n    v += x[k]", "v: float32"),
        ("v = 0\nfor k in range(4):\n    v += n[k]", "v: int64"),
        ("v = i * rate", "v: Python float (float64)"),
        ("v = x[i] * n[i]", "v: float64"),
        ("v = n[i] * 0.5", "v: float64"),
        ("v = max(x[i], 0) if i else math.sqrt(2)", "v: float32"),
        ("v = np.sqrt(2) * x[i]", "v: float64"),
        ("v = x[i] + 1j", "v: complex64"),
        ("v = np.uint64(i) + 1", "v: uint64"),
        ("v = x[1:]", "v: float32[:]"),
    ] {
        let types = check(&program("", body)).types;
        let mut found: Vec<_> = types.iter().map(|one| &one.text).filter(|text| text.starts_with("v:")).collect();
        found.dedup();
        assert_eq!(found, [hover], "{body}");
    }
}

#[test]
fn each_float64_line_has_its_own_advice() {
    let body = "x[i] = i * 0.1\nx[i] = n[i] / 2\nx[i] *= n[i]\nx[i] += np.float64(rate)\nx[i] *= 2 * math.pi * rate";
    let advice = check(&program("", body)).float64_advice;
    let causes = ["among themselves", "divide with `//`", "float32 with int32", "An operand is float64"];
    assert_eq!(advice.len(), causes.len(), "{advice:?}");
    for ((found, line), cause) in advice.iter().zip(FIRST_LINE..).zip(causes) {
        assert!(found.0 == line && found.1.contains(cause), "{found:?}");
    }
    assert_eq!(check(&program("fastmath=True", "x[i] = math.sin(i * 0.1)")).float64_lines, [0; 0]);
}

#[test]
fn ordinary_float32_kernels_need_no_64_bit_arithmetic() {
    let plain = emitted(&program("", "x[i] = i * 0.1"), Target::Wgsl);
    assert!(plain.contains("f64"), "the emulation is no longer recognised:\n{plain}");
    for body in [
        "sign = 1.0 if i % 2 else -0.1\nx[i] *= -sign",
        "gain = 1\nif i > 1:\n    gain = rate / 3\nx[i] *= max(gain, 0.25)",
        "x[i] = x[i] - math.floor(x[i]) - int(x[i]) - float(i)",
        "for weight in (0.1, 0.2, 0.7):\n    x[i] += weight * x[i] ** 2",
    ] {
        let wgsl = emitted(&program("", body), Target::Wgsl);
        assert!(!["f64", "i64", "u64", "int64"].iter().any(|wide| wgsl.contains(wide)), "{body}\n{wgsl}");
    }
}

#[test]
fn an_expression_is_fused_across_statements() {
    let program =
        "import dpnp\ndef f(a):\n    b = dpnp.exp(-a)\n    return b * b + a\nc = f(dpnp.ones(8))\nprint(c[0] > 1)\n";
    let transcript = run(program);
    assert_eq!((transcript.launches.len(), &*transcript.stdout), (1, "True\n"));
}

#[test]
fn wide_kernels_reach_every_element() {
    let program = "import dpnp, numpy as np\na = np.arange((1 << 20) + 777, dtype=np.int32)\n\
                   b = dpnp.asarray(a) * 3 + 1\nassert (dpnp.asnumpy(b) == a * 3 + 1).all()\n\
                   assert int(b.sum()) == (a * 3 + 1).sum()\n";
    block_on(Transcript::of_run(&mut Session::new(), "page.py", program, on("vulkan"))).completed().unwrap();
}

#[test]
fn the_deepest_kernels_compile_or_meet_a_limit() {
    let chain = format!("x[i] = x[i]{}", " + x[i]".repeat(180));
    let branches: String = (1..180).map(|case| format!("elif n[i] == {case}:\n    x[i] = {case}\n")).collect();
    for body in [chain, format!("if i == 9:\n    pass\n{branches}")] {
        run(&program("", &body)).completed().unwrap();
    }
    let calls: String = (0..300).map(|level| format!("def f{level}(v):\n    return f{}(v) + 1\n", level + 1)).collect();
    for body in [format!("{calls}x[i] = f0(1)"), format!("t = (i, i)\n{}", "t = (t, t)\n".repeat(40))] {
        let rendered = run(&program("", &body)).rendered();
        assert!(rendered.contains("error[limit]"), "{rendered}");
    }
}

#[test]
fn what_numba_cuda_refuses_runs_with_a_warning() {
    let warnings = |program: &str| {
        let run = run(program);
        run.completed().unwrap();
        run.findings.iter().map(|finding| finding.message.clone()).collect::<Vec<_>>()
    };
    let in_kernel = |body: &str| program("", body);
    let on_host =
        |line: &str| format!("{}from numba import njit, vectorize\na = np.ones(4)\n{line}\n", in_kernel("pass"));
    let launch = |shape: &str| on_host(&format!("kernel[{shape}](a, a, 0)"));
    let ufunc = |options: &str| on_host(&format!("vectorize({options}, target='cuda')(lambda x: x)(a)"));
    for (refused, allowed, words) in [
        (launch("(1, 65536), 1"), launch("(1, 65535), 1"), "65535 blocks"),
        (launch("1, (1, 1, 65)"), launch("1, (1, 1, 64)"), "64 threads"),
        (on_host("kernel[1, 1](a[::2], a, 0)"), on_host("kernel[1, 1](cuda.to_device(a)[::2], a, 0)"), "contiguous"),
        (on_host("cuda.to_device(a[::2])"), on_host("cuda.to_device(a.reshape(2, 2).T)"), "contiguous"),
        (on_host("cuda.jit(fast_math=True)"), on_host("cuda.jit(fastmath=True, lineinfo=True)"), "`fast_math`"),
        (on_host("njit(paralel=True)"), on_host("njit(parallel=True, cache=True)"), "`paralel`"),
        (on_host("njit(locals={'x': np.float32})"), on_host("njit(nogil=True)"), "`locals`"),
        (ufunc("['c16(c16)']"), ufunc("['f8(f8)']"), "exactly"),
        (ufunc("['f8(f8)'], fastmath=True"), ufunc("['f8(f8)'], identity=0"), "`fastmath`"),
        (in_kernel("cuda.shared.array(x.size, np.int32)"), in_kernel("cuda.shared.array(4, np.int32)"), "constant"),
        (in_kernel("cuda.shared.array(12289, np.int32)"), in_kernel("cuda.shared.array(12288, np.int32)"), "49156"),
        (in_kernel("cuda.atomic.inc(n, 0, 9)"), in_kernel("cuda.atomic.exch(n, i, 9)"), "on int32"),
        (in_kernel("cuda.atomic.exch(x, i, 9)"), in_kernel("cuda.atomic.max(x, i, 9)"), "on float32"),
        (in_kernel("cuda.syncthreads_or(i > 1)"), in_kernel("cuda.syncthreads_or(i)"), "predicate"),
    ] {
        assert!(matches!(&warnings(&refused)[..], [only] if only.contains(words)), "{refused}");
        assert_eq!(warnings(&allowed), [""; 0], "{allowed}");
    }
}

#[test]
fn a_copy_between_arguments_that_share_memory_gets_a_note() {
    let noted_lines = |arguments: &str| -> Vec<u32> {
        let kernel = "import numpy as np\nfrom numba import cuda\n@cuda.jit\ndef shift(a, b):\n    a[1:] = b[:-1]\n";
        let findings = run(&format!("{kernel}x = np.ones(4)\nshift[1, 1]({arguments})")).findings;
        findings
            .iter()
            .filter(|it| it.message.contains("share memory"))
            .map(|it| it.place.as_ref().unwrap().line)
            .collect()
    };
    assert_eq!([noted_lines("x, x"), noted_lines("x, x.copy()")], [vec![5], vec![]]);
}
