//! Grades a program against a lesson's check, one input at a time from the smallest, always on the simulator.
//!
//! The check and each attempt run on machines of their own that share no value and see no file, so a program can
//! reach neither the answers nor the code that makes them. It must not know the lesson format beyond the check.

mod attempt;
mod budget;
mod comparison;
mod example;
mod reference;

use self::attempt::Attempt;
use self::reference::Reference;
use super::files::{Shelf, Writes};
use super::run::Run;
use super::{Answer, Document, Event, Refusal, RunOptions, Session, Submission, Verdict};
use crate::host::Value;
use crate::host::modules::numba::kernel::Purpose;
use crate::sim::Logbook;

pub(super) struct Grading {
    submission: Submission,
    reference: Reference,
    seed: u32,
    done: u32,
    /// So far. A missed budget stays here while the larger inputs are tried, since a wrong answer matters more.
    verdict: Verdict,
}

impl Session {
    pub(super) async fn start_grading(&mut self, submission: Submission, emit: &mut dyn FnMut(Event)) -> Answer<()> {
        self.stop(emit);
        let reference = Reference::load(&submission).await?;
        let verdict = Verdict { inputs: reference.cases, rejection: None, budgets: Vec::new() };
        self.grading = Some(Grading { seed: seed_of(&submission.document), submission, reference, done: 0, verdict });
        Ok(())
    }

    /// Tries one more input.
    pub(super) async fn advance_grading(&mut self, emit: &mut dyn FnMut(Event)) {
        let Some(mut grading) = self.grading.take() else { return };
        match grading.try_next().await {
            Err(Refusal(reason)) => emit(Event::Refused(reason)),
            Ok(true) => emit(Event::Graded(Box::new(grading.verdict))),
            Ok(false) => {
                emit(Event::GradingProgress { done: grading.done, inputs: grading.verdict.inputs });
                self.grading = Some(grading);
            }
        }
    }
}

impl Grading {
    /// Says whether the verdict is final.
    async fn try_next(&mut self) -> Answer<bool> {
        let case = self.reference.case(self.done, self.seed).await?;
        let mut attempt = Attempt::new(&self.submission, u64::from(self.seed) + u64::from(self.done))?;
        self.done += 1;
        if let Some(rejection) = attempt.solve(&case).await? {
            self.verdict.rejection = Some(rejection);
            self.verdict.budgets.clear();
            return Ok(true);
        }
        if self.verdict.rejection.is_none() {
            self.verdict.budgets = budget::measure(&mut attempt.run, &attempt.logbook, &case.bounds);
            if let Some(missed) = self.verdict.budgets.iter().find(|budget| !budget.is_met()) {
                self.verdict.rejection = Some(attempt.reject(&case, "budget", budget::complain(missed))?);
            }
        }
        Ok(self.done == self.verdict.inputs)
    }
}

/// Inputs depend on the program's own text, so that answers cannot be written into it, yet a verdict can be repeated.
/// Blanks are left out because editors and systems change them.
fn seed_of(document: &Document) -> u32 {
    let mut digest = flate2::Crc::new();
    digest.update(&document.text.bytes().filter(u8::is_ascii_graphic).collect::<Vec<_>>());
    digest.sum()
}

/// A run on the simulator alone, with no files.
fn isolated_run(document: &Document, options: RunOptions, logbook: &Logbook) -> Answer<Run> {
    Ok(Run::new(logbook.devices(), Shelf::default().access(Writes::Discarded), document, options, Purpose::Inspect)?)
}

fn global(run: &Run, name: &str) -> Option<Value> {
    run.vm.globals().into_iter().find(|(own, _)| **own == *name).map(|(_, value)| value)
}
