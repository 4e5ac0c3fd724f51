//! Decides whether a run of a case is right.

use ndlab::session::{Event, Finding, Outcome, Request, RunOptions, Session, Severity};

use crate::case::{Case, ExpectedDiagnostic, backend};
use crate::{Transcript, arrays};

/// Faults that a program can survive, which may therefore be warnings.
const MAY_WARN: [&str; 3] = ["data-race", "barrier-divergence", "uninitialized-read"];

/// Runs a case on the device that a filter string names, and says how the run falls short.
pub async fn run_case(session: &mut Session, case: &Case, device: &str) -> Result<(), String> {
    let mut options = RunOptions::default();
    options.device = Some(device.to_owned());
    let run = Transcript::of_run(session, &format!("{}.py", case.name), &case.program, options).await;
    if backend(&run.device) != backend(device) {
        return Err(format!("ran on `{}`\n{}", run.device, run.rendered()));
    }
    if let Some(wanted) = case.diagnostic_on(device) {
        judge_diagnostic(&run, wanted)?;
        if case.expected.arrays.is_none() {
            return Ok(());
        }
    } else if case.expected.diagnostic.is_none() {
        run.without_alarms()?;
    }
    run.completed()?;
    judge_output(&run, case)?;
    for (name, wanted) in case.expected.arrays.iter().flatten() {
        let events = session.ask(Request::Export { array: Some(name.clone()) }).await;
        let [Event::File { bytes, .. }] = &events[..] else {
            return Err(format!("`{name}` was not saved: {events:?}"));
        };
        arrays::compare(bytes, wanted, &case.expected).map_err(|problem| format!("`{name}` {problem}"))?;
    }
    Ok(())
}

fn judge_diagnostic(run: &Transcript, wanted: &ExpectedDiagnostic) -> Result<(), String> {
    let least = if MAY_WARN.contains(&wanted.code.as_str()) { Severity::Warning } else { Severity::Error };
    let fits = |finding: &Finding| {
        let on_line = finding.place.is_some_and(|place| wanted.lines.contains(&place.line));
        finding.severity >= least && finding.code == wanted.code && on_line
    };
    if !run.findings.iter().any(fits) {
        return Err(format!("expected `{}` on a line of {:?}, got\n{}", wanted.code, wanted.lines, run.rendered()));
    }
    let erred = run.findings.iter().any(|finding| finding.severity == Severity::Error);
    if run.outcome == Some(if erred { Outcome::Failed } else { Outcome::Completed }) {
        Ok(())
    } else {
        Err(format!("ended as {:?} with\n{}", run.outcome, run.rendered()))
    }
}

fn judge_output(run: &Transcript, case: &Case) -> Result<(), String> {
    let mut printed: Vec<&str> = run.stdout.lines().collect();
    let mut wanted: Vec<&str> = case.expected.stdout.iter().map(String::as_str).collect();
    if case.expected.unordered {
        printed.sort_unstable();
        wanted.sort_unstable();
    }
    if printed == wanted { Ok(()) } else { Err(format!("printed {printed:#?}, expected {wanted:#?}")) }
}
