//! C kernels: what is refused and where, templates, computations, and documents that are all C.

mod computations;
mod documents;
mod refusals;
mod templates;

use std::cell::RefCell;

use ndlab::session::{RunOptions, Session, Severity};
use ndlab_tests::Transcript;
use pollster::block_on;

/// Marks the line on which a program's error belongs.
const HERE: &str = "/*!*/";

fn options() -> RunOptions {
    let mut options = RunOptions::default();
    options.device = Some("sim".to_owned());
    options.track_changes = true;
    options
}

fn run(name: &str, program: &str) -> Transcript {
    thread_local!(static SESSION: RefCell<Session> = RefCell::default());
    SESSION.with_borrow_mut(|session| block_on(Transcript::of_run(session, name, program, options())))
}

/// A Python program with a thread, `thr`.
fn with_thread(body: &str) -> String {
    format!("import numpy as np\nfrom reikna import cluda\nthr = cluda.any_api().Thread.create()\n{body}")
}

/// The first error or warning has this code and these words, and is on the marked line.
fn assert_reported(name: &str, program: &str, code: &str, words: &str) {
    let line = program.lines().position(|line| line.contains(HERE)).unwrap() as u32 + 1;
    let run = run(name, program);
    let found = run.findings.iter().find(|found| found.severity != Severity::Note);
    let is_right = found.is_some_and(|found| {
        found.code == code && found.rendered.contains(words) && found.place.is_some_and(|place| place.line == line)
    });
    assert!(is_right, "wanted {code} on line {line}, with {words:?}\n{:.2000}\n{:.2000}", program, run.rendered());
}
