//! The simulator's findings for a run that used a GPU.
//!
//! The program runs a second time, unseen. Each launch is first tried on the simulator, on copies and perhaps for a
//! sample of its groups, and then runs on the GPU, so that later launches see true data. The first run keeps its speed.

use std::rc::Rc;

use super::files::{Shelf, Writes};
use super::finding::finding;
use super::{Document, Event, Run, Session};
use crate::device::Executor;
use crate::host::modules::numba::kernel::Purpose;
use crate::runtime::Checking;
use crate::source::{Code, Diagnostic, Span, limits};

/// What the simulator finds. Anything else that the second run meets, such as a failed assertion, is not news.
const FINDINGS: &[Code] = &[
    Code::DataRace,
    Code::BarrierDivergence,
    Code::UninitializedRead,
    Code::OutOfBounds,
    Code::NegativeIndex,
    Code::DivisionByZero,
    Code::UnwrittenOutput,
    Code::MissingWait,
    Code::PeerAccess,
];

pub(super) struct BackgroundCheck(Run);

impl BackgroundCheck {
    pub fn of(first: &Run, executors: Vec<Rc<dyn Executor>>, files: &Shelf) -> Option<Self> {
        let document = Document::new(first.source.name(), first.source.text());
        let mut options = first.options.clone();
        options.time_limit = options.time_limit.map(|limit| (limit - first.elapsed().as_secs_f64()).max(0.0));
        options.profile = false;
        let mut run = Run::new(executors, files.access(Writes::Discarded), &document, options, Purpose::Run).ok()?;
        run.runtime.set_checking(Checking::Always);
        run.known.clone_from(&first.reported);
        run.load_document();
        Some(Self(run))
    }

    pub fn abandon(mut self, emit: &mut dyn FnMut(Event)) {
        self.0.abandon(&mut |event| pass_on(event, emit));
        emit(Event::CheckFinished { complete: false });
    }

    fn say_where_it_ended(&self, emit: &mut dyn FnMut(Event)) {
        let message = format!("the simulator checked only the first {} launches", self.0.runtime.launches());
        let reason = self.0.failure.as_ref().map_or("the check ran out of time", |failure| &failure.message);
        let note = Diagnostic::remark(Code::Limit, Span::NONE, message).note(reason);
        let note = note.help("run on the simulator to check them all");
        emit(Event::Found(finding(&self.0.source, &note)));
    }
}

fn pass_on(event: Event, emit: &mut dyn FnMut(Event)) {
    let Event::Found(found) = &event else { return };
    let Ok(code) = found.code.parse() else { return };
    if FINDINGS.contains(&code) || code == Code::Limit && found.severity == super::Severity::Note {
        emit(event);
    }
}

impl Run {
    /// The runtime says with a `limit` note that it has sampled groups or skipped launches.
    pub(super) fn is_fully_checked(&self) -> bool {
        self.reported.iter().all(|&(code, _)| code != Code::Limit)
    }
}

impl Session {
    pub(super) async fn advance_background(&mut self, emit: &mut dyn FnMut(Event)) {
        let Some(mut check) = self.background.take() else { return };
        let is_over = check.0.advance(&mut |event| pass_on(event, emit)).await.is_some();
        let was_cut_short = check.0.failure.as_ref().is_some_and(|failure| failure.code == Code::Limit);
        if is_over && !was_cut_short {
            emit(Event::CheckFinished { complete: check.0.is_fully_checked() });
        } else if is_over || check.0.elapsed().as_secs() >= limits::BACKGROUND_CHECK_SECONDS {
            check.say_where_it_ended(emit);
            check.abandon(emit);
        } else {
            self.background = Some(check);
        }
    }
}
