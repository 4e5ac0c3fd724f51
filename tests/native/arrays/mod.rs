//! What CPython cannot record for `tests/host`: data files, limits on arrays, arrays on a device, and figures.

mod device;
mod figures;
mod files;

use ndlab::session::{Document, Event, Request, RunOptions, Session};
use ndlab_tests::Transcript;
use pollster::block_on;

/// Runs `program`, with NumPy imported on a line before it, beside a file named `data`.
fn events(data: &[u8], program: &str) -> Vec<Event> {
    let (mut session, mut options) = (Session::new(), RunOptions::default());
    options.device = Some("sim".into());
    block_on(session.ask(Request::PutFile { name: "data".into(), bytes: data.to_vec() }));
    let document = Document::new("arrays.py", format!("import numpy as np\n{program}"));
    block_on(session.ask(Request::Run { document, options }))
}

#[track_caller]
fn printed(data: &[u8], program: &str) -> String {
    let transcript = Transcript::of(events(data, program));
    assert_eq!(transcript.completed(), Ok(()));
    transcript.stdout.trim_end().to_owned()
}

#[track_caller]
fn assert_refused(data: &[u8], program: &str, code: &str, words: &str) {
    let transcript = Transcript::of(events(data, program));
    let told = transcript.rendered();
    assert!(transcript.completed().is_err(), "{program} ran: {}", transcript.stdout);
    assert!(told.contains(&format!("error[{code}]")) && told.contains(words) && told.contains("arrays.py:"), "{told}");
}

#[test]
fn an_array_past_the_limit_is_refused_at_its_line() {
    for program in ["np.zeros(2**31)", "np.arange(10**18)", "np.ones((2**40, 2**40))", "np.random.rand(2**16, 2**16)"] {
        assert_refused(b"", program, "limit", "array");
    }
    assert_refused(b"", "a = np.zeros(2**17)\na[:, None] + a", "limit", "array");
    assert_refused(b"", "import dpnp\ndpnp.empty(2**31)", "limit", "array");
}

#[test]
fn all_arrays_together_have_a_limit_and_freed_ones_do_not_count() {
    assert_refused(b"", "kept = [np.zeros(2**27) for _ in range(20)]", "limit", "all arrays together");
    assert_eq!(printed(b"", "for _ in range(20):\n    a = np.zeros(2**27)\nprint(a[5])"), "0.0");
}

#[test]
fn printing_and_products_have_limits() {
    assert_refused(b"", "np.set_printoptions(threshold=np.inf)\nprint(np.zeros(10**7))", "limit", "printed");
    assert_refused(b"", "a = np.zeros((10**4, 10**4))\na @ a", "limit", "matrix product");
}

#[test]
fn spellings_that_numpy_removed_still_work() {
    let program = "print(np.zeros(1, np.float).dtype, np.int(2.5), np.product([2, 3]), np.Inf, np.alltrue([1]))";
    assert_eq!(printed(b"", program), "float64 2 6 inf True");
}

#[test]
fn what_is_missing_is_named() {
    assert_refused(b"", "np.array(['a'])", "unsupported", "list");
    assert_refused(b"", "np.zeros(2, [('x', 'f4')])", "unsupported", "structured");
    assert_refused(b"", "np.pad([1], 1, 'median')", "unsupported", "reflect");
    assert_refused(b"", "np.linspase(0, 1)", "unsupported", "numpy.linspace");
    assert_refused(b"", "np.zeros(2, 3)", "type", "one tuple");
    assert_refused(b"", "np.add([1], [2.5], dtype=int)", "type", "same_kind");
}

#[test]
fn a_keyword_that_would_be_lost_is_refused() {
    assert_refused(b"", "np.ndarray((2, 2), strides=(8, 16))", "unsupported", "order='F'");
    assert_refused(b"", "np.subtract.reduce([3, 1], where=[True, False], initial=0)", "unsupported", "a[mask]");
    assert_refused(b"", "np.trim_zeros(np.eye(2))", "unsupported", "np.nonzero");
}

#[test]
fn njit_warns_where_numba_would_widen_an_array() {
    let program = "\
from numba import njit
@njit
def doubled(pixels):
    wide = pixels.astype(np.int64) * 2
    return wide, pixels * 2
print(*doubled(np.array([3, 200], np.uint8)))";
    let run = Transcript::of(events(b"", program));
    let lines: Vec<_> = run.findings.iter().map(|finding| finding.place.as_ref().unwrap().line).collect();
    assert_eq!((&*run.stdout, &*lines), ("[  6 400] [  6 144]\n", &[6][..]));
    assert!(run.completed().is_ok() && run.rendered().contains("uint8 array wraps"), "{}", run.rendered());
}

#[test]
fn calls_that_numpy_refuses_run_with_a_warning() {
    for (call, result, words) in [
        ("np.concatenate([[0.5], [1.5]], dtype=int)", "[0 1]", "float64 values as int64"),
        ("np.matmul([[1.5]], [1], out=np.zeros(1, int))", "[1]", "float64 values as int64"),
        ("np.sqrt([4], dtype=int)", "[2.]", "`dtype=int64` for `sqrt`"),
        ("np.clip([5], 0, 2, max=1)", "[2]", "`max=`"),
        ("np.var([0, 2], ddof=1, correction=0)", "1.0", "`correction=`"),
        ("np.pad([1], 1, 'edge', constant_values=2)", "[1 1 1]", "`constant_values=`"),
        ("np.histogram([0, 1], 1, weights=[[2, 3]])[0]", "[5]", "weights"),
        ("np.einsum('ii', np.ones((2, 3)))", "2.0", "different lengths"),
        ("np.putmask(np.zeros(2), [True], 1)", "None", "mask"),
    ] {
        let transcript = Transcript::of(events(b"", &format!("print({call})")));
        let told = transcript.rendered();
        assert_eq!(transcript.stdout.trim_end(), result, "{told}");
        assert!(told.contains("NumPy refuses") && told.contains(words) && told.contains("arrays.py:2"), "{told}");
    }
}
