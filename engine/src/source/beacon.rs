use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::Span;

/// The place that a program has reached, for another thread to read. Clones share it.
#[derive(Clone, Debug)]
pub(crate) struct Beacon(Arc<AtomicU32>);

impl Beacon {
    /// Code with no place leaves the last one standing.
    pub fn reach(&self, span: Span) {
        if !span.is_none() {
            self.0.store(span.start, Ordering::Relaxed);
        }
    }

    pub fn place(&self) -> Span {
        let start = self.0.load(Ordering::Relaxed);
        Span::new(start, start)
    }
}

impl Default for Beacon {
    fn default() -> Self {
        Self(Arc::new(AtomicU32::new(Span::NONE.start)))
    }
}
