//! Grades one submission in a child process, so that nothing it does to the engine can harm the others.

use std::io::{Result, Write};
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use ndlab::session::{Event, Request, Session, Submission, Verdict};

use crate::Failure;

/// The child's status when the engine is stuck where it cannot look at the clock.
const STUCK: i32 = 3;

/// The check, the import and the call of `solve` each have the whole time limit, and then there is some grace.
const LIMITS_IN_A_STEP: f64 = 4.0;

pub enum Mark {
    Graded(Box<Verdict>),
    Ungraded { reason: &'static str, message: String },
    BrokenLesson(String),
}

pub fn mark(submission: &Submission) -> Result<Mark> {
    let mut command = Command::new(std::env::current_exe()?);
    let mut child = command.arg("mark").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    if let Some(mut input) = child.stdin.take() {
        input.write_all(&serde_json::to_vec(submission)?)?;
    }
    let output = child.wait_with_output()?;
    Ok(match serde_json::from_slice(&output.stdout) {
        Ok(Event::Graded(verdict)) => Mark::Graded(verdict),
        Ok(Event::Refused(reason)) => Mark::BrokenLesson(reason),
        _ if output.status.code() == Some(STUCK) => {
            let message = format!("the program ran past its time limit of {} s", submission.time_limit);
            Mark::Ungraded { reason: "limit", message }
        }
        _ => Mark::Ungraded { reason: "internal", message: format!("ndlab crashed on this file ({})", output.status) },
    })
}

/// The child's side: a submission on standard input, and the last event on standard output.
pub fn serve() -> std::result::Result<ExitCode, Failure> {
    let submission: Submission = serde_json::from_reader(std::io::stdin().lock()).map_err(std::io::Error::from)?;
    let patience = Duration::try_from_secs_f64(submission.time_limit * LIMITS_IN_A_STEP).unwrap_or(Duration::MAX);
    let (pulse, pulses) = mpsc::channel();
    std::thread::spawn(move || {
        if std::iter::repeat_with(|| pulses.recv_timeout(patience).err()).flatten().next()
            == Some(mpsc::RecvTimeoutError::Timeout)
        {
            std::process::exit(STUCK);
        }
    });
    let (mut session, mut last) = (Session::new(), None);
    pollster::block_on(session.handle(Request::Grade(submission), &mut |event| last = Some(event)));
    while session.is_busy() && pulse.send(()).is_ok() {
        pollster::block_on(session.advance(&mut |event| last = Some(event)));
    }
    std::io::stdout().write_all(&serde_json::to_vec(&last).map_err(std::io::Error::from)?)?;
    Ok(ExitCode::SUCCESS)
}
