//! C in the page: checked while it is typed, and launched from the form.

use ndlab::session::{Analysis, Binding, Dialect, Document, Event, KernelSummary, Request, Session, Target};
use ndlab_tests::Transcript;
use pollster::block_on;

use super::{options, with_thread};

const SUMS: &str = "\
__kernel void sums(__global int *out, __global const int *in, __local int *held, int scale)
{
    const int lid = get_local_id(0);
    held[lid] = in[get_global_id(0)] * 1.0 * scale;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid == 0) printf(\"%d \", held[0] + held[get_local_size(0) - 1]);
}
";

fn opened(name: &str, text: &str) -> (Session, KernelSummary) {
    let mut session = Session::new();
    let events = block_on(session.ask(Request::Run { document: Document::new(name, text), options: options() }));
    let kernel =
        events.iter().find_map(|event| if let Event::Kernels(kernels) = event { kernels.first() } else { None });
    (session, kernel.unwrap_or_else(|| panic!("{events:?}")).clone())
}

fn checked(name: &str, text: &str) -> Analysis {
    match block_on(Session::new().ask(Request::Check { revision: 1, document: Document::new(name, text) })).remove(0) {
        Event::Checked { analysis, .. } => analysis,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_form_starts_from_the_group_size_that_a_kernel_requires() {
    let (_, kernel) = opened("sums.cl", &format!("__attribute__((reqd_work_group_size(48, 1, 1)))\n{SUMS}"));
    assert_eq!((kernel.form.global, kernel.form.local), (vec![96], Some(vec![48])));
}

#[test]
fn a_kernel_launches_from_its_form() {
    for (name, text) in
        [("sums.cl", SUMS.to_owned()), ("sums.py", with_thread(&format!("program = thr.compile('''{SUMS}''')\n")))]
    {
        let (mut session, mut kernel) = opened(name, &text);
        assert_eq!((kernel.dialect, &kernel.form.global[..]), (Dialect::C, &[64][..]));
        kernel.form.arguments[3] = Binding::Scalar("3".to_owned());
        let launch = Transcript::of(block_on(session.ask(Request::Launch(kernel.form))));
        launch.completed().unwrap();
        assert_eq!((launch.stdout.as_str(), launch.rendered().as_str()), ("45 141 237 333 ", ""));
    }
}

#[test]
fn the_code_of_a_form_runs_when_it_is_pasted() {
    let program = with_thread(&format!("program = thr.compile('''{SUMS}''')\n"));
    let (mut session, kernel) = opened("sums.py", &program);
    let Event::LaunchCode(code) = block_on(session.ask(Request::LaunchCode(kernel.form))).remove(0) else { panic!() };
    assert_eq!(super::run("sums.py", &(program + &code)).stdout, "30 94 158 222 ", "{code}");
}

#[test]
fn the_example_of_a_document_launches_as_proposed() {
    let (mut session, kernel) = opened("blur.cl", include_str!("../../../www/examples/blur.cl"));
    assert_eq!(kernel.form.global, [16, 16]);
    let launch = Transcript::of(block_on(session.ask(Request::Launch(kernel.form))));
    assert_eq!((launch.rendered().as_str(), launch.launches.len()), ("", 1));
}

#[test]
fn c_is_checked_while_it_is_typed() {
    let analysis = checked("sums.cl", SUMS);
    assert!(analysis.findings.is_empty());
    assert_eq!(analysis.float64_lines, [4]);
    assert!(analysis.types.iter().any(|hover| hover.text == "held: local int *" && hover.place.line == 6));
    let wrong = SUMS.replace("held[0]", "hold[0]");
    for (name, text, line) in
        [("sums.cl", wrong.clone(), 6), ("sums.py", with_thread(&format!("thr.compile('''{wrong}''')")), 9)]
    {
        let found = checked(name, &text).findings.remove(0);
        assert_eq!((found.code.as_str(), found.place.unwrap().line), ("name", line));
    }
}

#[test]
fn a_document_emits_without_a_launch() {
    let document = Document::new("sums.cl", SUMS.replace("* 1.0 ", ""));
    let request = Request::EmitFirst { document, options: options(), kernel: None, target: Target::Wgsl };
    let Some(Event::Emitted(emitted)) = block_on(Session::new().ask(request)).pop() else { panic!() };
    assert!(String::from_utf8(emitted.code).unwrap().contains("workgroupBarrier"));
}
