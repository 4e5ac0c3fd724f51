//! Where a run is, seen from another thread. One NumPy call or one wait for a GPU can outlast any time limit.

use std::sync::{Arc, Mutex, PoisonError};

use super::finding::finding;
use super::{Document, Finding};
use crate::source::{Beacon, Code, Diagnostic, Source, Span};

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Phase {
    #[default]
    Computing,
    WaitingForDevice,
    /// The program is over, and only its check goes on.
    Ended,
}

/// Follows the runs of a session. Clones share what they see.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    pub(super) beacon: Beacon,
    phase: Arc<Mutex<Phase>>,
}

impl Watch {
    pub(super) fn enter(&self, phase: Phase) {
        *self.phase.lock().unwrap_or_else(PoisonError::into_inner) = phase;
    }

    /// What to say of a run of `document` that is stuck past its time limit.
    pub fn overrun(&self, document: &Document, seconds: f64) -> Finding {
        let error = past_time_limit(seconds).at(self.beacon.place());
        let diagnostic = match *self.phase.lock().unwrap_or_else(PoisonError::into_inner) {
            Phase::Computing => error.help("this one step takes too long: try a smaller size"),
            Phase::WaitingForDevice => error
                .note("it was waiting for the kernels launched so far")
                .help("look for a loop that does not end; `--device sim` finds its line"),
            Phase::Ended => Diagnostic::remark(Code::Limit, Span::NONE, "the simulator's check ran out of time"),
        };
        finding(&Source::new(&*document.name, &*document.text), &diagnostic)
    }
}

pub(super) fn past_time_limit(seconds: f64) -> Diagnostic {
    Diagnostic::error(Code::Limit, Span::NONE, format!("the program ran past its time limit of {seconds} s"))
}
