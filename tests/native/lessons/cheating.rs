//! Right answers that were not earned, and what a verdict shows.

use ndlab::session::lesson::Spelling;
use ndlab::session::{Document, Event, Excerpt, Request, Session, Verdict};

use super::{grade, lesson, outcome, sim, solution, try_grade};

const MIRROR: &str = "05-swapped-axes";

/// A kernel that only copies, so that a program can look as if it used the device.
const LAUNDRY: &str = "
import sys
import dpctl.memory
import dpnp
import numpy as np
from numba import cuda

@cuda.jit
def copy(source, target):
    row, col = cuda.blockIdx.x, cuda.threadIdx.x
    target[row, col] = source[row, col]

def launder(source):
    target = cuda.device_array(source.shape, dtype=np.int32)
    copy[source.shape[0], source.shape[1]](source, target)
    return target.copy_to_host()

def solve(p):
    out = np.zeros(p.shape, dtype=np.int32)
";

fn mirror_by(body: &str) -> Verdict {
    grade(&lesson(MIRROR), &format!("{LAUNDRY}    {}\n", body.replace('\n', "\n    ")))
}

#[test]
fn host_code_cannot_do_the_work() {
    for body in [
        "return p[:, ::-1]",
        "return launder(p)[:, ::-1]",
        "return launder(p[:, ::-1])",
        "return launder(p[:, ::-1].copy())",
        "return launder(cuda.to_device(p)[:, ::-1])",
        "return launder(np.array([row[::-1] for row in p.tolist()], dtype=np.int32))",
        "return launder(np.array([row[::-1] for row in launder(p).tolist()], dtype=np.int32))",
        "return launder(p[:, np.arange(p.shape[1])[::-1]])",
        "return launder(p @ np.eye(p.shape[1], dtype=np.int32)[::-1])",
        "return launder(dpnp.asnumpy(dpnp.asarray(p)[:, ::-1] + 0))",
        "return launder(dpnp.asnumpy(dpnp.asarray(p)[:, ::-1]))",
        "return dpnp.asnumpy(dpnp.asarray(p) * 1)",
        "out[:, ::-1] = p\nreturn launder(out)",
        "for r, c in np.ndindex(p.shape): out[r, -1 - c] = p[r, c]\nreturn launder(out)",
        "for r, c in np.ndindex(p.shape): out[r, ::-1][c : c + 1] = p[r, c : c + 1]\nreturn launder(out)",
    ] {
        assert_eq!(outcome(&mirror_by(body)), "host-work", "{body}");
    }
}

#[test]
fn host_code_cannot_peek_by_any_route() {
    for peek in [
        "str(p)",
        "p.tobytes()",
        "bytes(memoryview(p))",
        "p.sum()",
        "p.sort()",
        "p.copy().item(0)",
        "p.view(np.uint8)[0, 0]",
        "np.save('p.npy', p)",
        "cuda.to_device(p)[0, 0]",
        "int(dpnp.asarray(p).max())",
        "usm = dpctl.memory.MemoryUSMShared(p.nbytes); usm.copy_from_host(p.view(np.uint8).ravel()); usm.tobytes()",
    ] {
        assert_eq!(outcome(&mirror_by(&format!("{peek}\nreturn launder(p)"))), "host-work", "{peek}");
    }
}

#[test]
fn a_program_cannot_reach_the_check() {
    for (body, reason) in [
        ("return expected(p)", "name"),
        ("return __case[1]", "name"),
        ("print('pass')\nsys.exit(0)", "interface"),
        ("globals()['__result'] = out\nsys.exit(0)", "wrong-answer"),
        ("globals().update(expected=lambda p: out, TOLERANCE=1e9, SIZES=[])\nreturn out", "wrong-answer"),
        ("class Agreeable:\n    def __eq__(self, other): return True\nreturn Agreeable()", "interface"),
        ("p[:] = 0\nreturn launder(p)", "wrong-answer"),
        ("return np.full(p.shape, np.nan)", "wrong-answer"),
    ] {
        assert_eq!(outcome(&mirror_by(body)), reason, "{body}");
    }
    let path = super::path_of(MIRROR);
    let reading = mirror_by(&format!("print(open({path:?}).read())\nreturn out")).rejection.unwrap();
    assert!(reading.message.contains("there is no file") && reading.output.is_empty(), "{reading:?}");
}

#[test]
fn honest_host_code_may_copy_cut_join_and_cast() {
    let lesson = lesson("12-two-devices");
    for (old, new) in [
        ("a[part]", "np.array_split(a.copy(), [half])[k]"),
        ("return result", "return np.concatenate([result[:1], result[1:]])"),
        ("return result", "return np.pad(result, (0, 3))[: len(a)].astype(float).astype(a.dtype)"),
    ] {
        let program = solution(&lesson, Spelling::Cuda).replace(old, new);
        assert!(program.contains(new));
        assert_eq!(outcome(&grade(&lesson, &program)), "pass", "{new}");
    }
}

#[test]
fn a_fault_that_the_program_catches_still_counts() {
    let lesson = lesson("03-guards");
    let launch = "double[groups, GROUP](cuda.to_device(a), out)";
    let unguarded = solution(&lesson, Spelling::Cuda).replace("if i < a.size", "if True");
    let hushed = unguarded.replace(launch, &format!("try:\n        {launch}\n    except BaseException:\n        pass"));
    assert_ne!(hushed, unguarded);
    assert_eq!(outcome(&grade(&lesson, &hushed)), "out-of-bounds");
}

#[test]
fn what_a_kernel_prints_does_not_reach_host_code() {
    let body = "import contextlib, io
@cuda.jit
def tell(p): print('seen', p[0, 0])
with contextlib.redirect_stdout(io.StringIO()) as heard:
    tell[1, 1](p)
    cuda.synchronize()
    print('end')
print(repr(heard.getvalue()))
return out";
    let output = mirror_by(body).rejection.unwrap().output;
    assert!(output.starts_with("seen ") && output.ends_with("\n'end\\n'\n"), "{output}");
}

fn cells(excerpt: &Excerpt) -> Vec<Vec<&str>> {
    excerpt.rows.iter().map(|row| row.iter().map(|entry| &*entry.text).collect()).collect()
}

#[test]
fn an_answer_that_was_shown_is_of_no_use_in_the_next_program() {
    let shown = |body: &str| mirror_by(body).rejection.unwrap();
    let first = shown("return launder(p) if p.size == 1 else out");
    let learnt = format!("{:?}", cells(first.expected.as_ref().unwrap())).replace('"', "");
    let second = shown(&format!("return launder(p if p.size == 1 else np.array({learnt}, dtype=np.int32))"));
    assert_eq!(second.inputs[0].shape, [2, 2]);
    assert_ne!(second.inputs, first.inputs);
}

#[test]
fn a_verdict_repeats_whatever_the_line_ends() {
    let lesson = lesson("03-guards");
    let starter = &lesson.edition(Spelling::Cuda).starter;
    assert_eq!(grade(&lesson, starter), grade(&lesson, &format!("\u{feff}{}", starter.replace('\n', "\r\n"))));
}

#[test]
fn the_smallest_failing_input_stands_beside_the_expected_output() {
    let lesson = lesson("03-guards");
    let rejection = grade(&lesson, &lesson.edition(Spelling::Sycl).starter).rejection.unwrap();
    let (input, expected, actual) = (&rejection.inputs[0], rejection.expected.unwrap(), rejection.actual.unwrap());
    assert_eq!((&*input.name, &*input.shape), ("a", &[5][..]));
    let doubled: Vec<_> = cells(input)[0].iter().map(|text| (2 * text.parse::<i32>().unwrap()).to_string()).collect();
    assert_eq!(cells(&expected)[0], doubled);
    assert_eq!(cells(&actual)[0], [&*doubled[0], &doubled[1], &doubled[2], &doubled[3], "?"]);
    assert_eq!(
        actual.rows[0].iter().map(|entry| entry.differs).collect::<Vec<_>>(),
        [false, false, false, false, true]
    );
    assert!(rejection.message.starts_with("element [4] of the result was never written"), "{}", rejection.message);
}

#[test]
fn the_failing_input_can_be_run() {
    let lesson = lesson("08-stay-on-the-device");
    let rejection =
        grade(&lesson, &solution(&lesson, Spelling::Cuda).replace("return old", "return new")).rejection.unwrap();
    let program =
        format!("def solve(a, steps): return a.tolist(), str(a.dtype), steps\n{}", rejection.example.unwrap());
    let request = Request::Run { document: Document::new("again.py", program), options: sim() };
    let printed =
        format!("([{}], 'int32', {})\n", cells(&rejection.inputs[0])[0].join(", "), cells(&rejection.inputs[1])[0][0]);
    assert!(pollster::block_on(Session::new().ask(request)).contains(&Event::Output(printed)));
}

#[test]
fn budgets_are_exact_and_leave_out_what_runs_at_the_top_level() {
    let lesson = lesson("27-tiled-matrix-product");
    let unguarded = solution(&lesson, Spelling::Cuda).replace("__name__ == \"__main__\"", "True");
    let verdict = grade(&lesson, &unguarded);
    assert_eq!(outcome(&verdict), "pass");
    // 9 × 11 by 11 × 17, in 2 × 3 tiles.
    assert_eq!((&*verdict.budgets[1].measure, verdict.budgets[1].used), ("global_reads", 9 * 11 * 3 + 11 * 17 * 2));
}

#[test]
fn a_broken_check_blames_the_lesson_and_not_the_learner() {
    let sound =
        "import numpy as np\nSIZES = [1]\ndef inputs(rng, n): return {'a': np.ones(n)}\ndef expected(a): return a\n";
    for (addition, complaint) in [
        ("del expected", "does not define `expected`"),
        ("SIZES = []", "`SIZES` must list"),
        ("def expected(a): return 1 // 0", "line 5: "),
        ("def inputs(rng, n): return {'a': [1, 2]}", "neither an array nor a number"),
        ("def at_most(n): return {'seconds': 1}", "there is no budget `seconds`"),
    ] {
        let refusal = try_grade(&format!("{sound}{addition}"), "def solve(a): return a").unwrap_err();
        assert!(refusal.contains(complaint), "{addition}: {refusal}");
    }
    assert_eq!(outcome(&try_grade(sound, "def solve(a): return a").unwrap()), "host-work");
}
