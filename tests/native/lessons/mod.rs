//! Lessons and their grader.

mod cheating;
mod course;
mod format;

use std::path::{Path, PathBuf};

use ndlab::session::lesson::{Lesson, Spelling};
use ndlab::session::{Document, Event, Request, RunOptions, Session, Submission, Verdict};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../www/lessons")
}

fn path_of(name: &str) -> PathBuf {
    folder().join(format!("{name}.md"))
}

fn lesson(name: &str) -> Lesson {
    Lesson::parse(&std::fs::read_to_string(path_of(name)).unwrap()).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn solution(lesson: &Lesson, spelling: Spelling) -> &str {
    &lesson.edition(spelling).solution.as_ref().unwrap().program
}

fn sim() -> RunOptions {
    let mut options = RunOptions::default();
    options.device = Some("sim".to_owned());
    options
}

/// The verdict, or why the check was refused.
fn try_grade(check: &str, program: &str) -> Result<Verdict, String> {
    let mut submission = Submission::new(check, Document::new("answer.py", program));
    submission.time_limit = 120.0;
    match pollster::block_on(Session::new().ask(Request::Grade(submission))).pop() {
        Some(Event::Graded(verdict)) => Ok(*verdict),
        Some(Event::Refused(reason)) => Err(reason),
        other => panic!("grading ended with {other:?}"),
    }
}

fn grade(lesson: &Lesson, program: &str) -> Verdict {
    try_grade(lesson.check(), program).unwrap()
}

/// `pass`, the reason for the rejection, or `budget/MEASURE`.
fn outcome(verdict: &Verdict) -> String {
    match (&verdict.rejection, verdict.budgets.iter().find(|budget| !budget.is_met())) {
        (None, _) => "pass".to_owned(),
        (Some(rejection), Some(missed)) => format!("{}/{}", rejection.reason, missed.measure),
        (Some(rejection), None) => rejection.reason.clone(),
    }
}
