//! What a run said, gathered from its events.

use ndlab::session::{Document, Event, Finding, LaunchSummary, Outcome, Request, RunOptions, Session, Severity};

/// The codes that must never be raised against a right program.
const ALARMS: [&str; 4] = ["data-race", "barrier-divergence", "uninitialized-read", "out-of-bounds"];

/// The results of a run, or of a launch from the form.
#[derive(Debug, Default)]
pub struct Transcript {
    pub device: String,
    pub stdout: String,
    pub findings: Vec<Finding>,
    pub launches: Vec<LaunchSummary>,
    pub outcome: Option<Outcome>,
}

impl Transcript {
    pub async fn of_run(session: &mut Session, name: &str, program: &str, options: RunOptions) -> Self {
        Self::of(session.ask(Request::Run { document: Document::new(name, program), options }).await)
    }

    pub fn of(events: Vec<Event>) -> Self {
        let mut transcript = Self::default();
        for event in events {
            match event {
                Event::Output(text) => transcript.stdout.push_str(&text),
                Event::Found(finding) => transcript.findings.push(finding),
                Event::Launches(launches) => transcript.launches = launches,
                Event::Finished(summary) => {
                    transcript.device = summary.device;
                    transcript.outcome = Some(summary.outcome);
                }
                _ => {}
            }
        }
        transcript
    }

    /// Fails unless the program ran to its end.
    pub fn completed(&self) -> Result<(), String> {
        match self.outcome {
            Some(Outcome::Completed) => Ok(()),
            outcome => Err(format!("ended as {outcome:?}\n{}", self.rendered())),
        }
    }

    /// Fails if the checker accused the program of anything.
    pub fn without_alarms(&self) -> Result<(), String> {
        let alarm = |finding: &Finding| finding.severity != Severity::Note && ALARMS.contains(&finding.code.as_str());
        if self.findings.iter().any(alarm) { Err(format!("false alarm\n{}", self.rendered())) } else { Ok(()) }
    }

    /// All findings, as a terminal shows them.
    pub fn rendered(&self) -> String {
        self.findings.iter().map(|finding| format!("{}\n", finding.rendered)).collect()
    }
}
