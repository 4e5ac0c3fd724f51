use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A range of bytes in the user's document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The place of code that the user did not write.
    pub const NONE: Span = Span { start: u32::MAX, end: u32::MAX };

    pub const fn new(start: u32, end: u32) -> Span {
        Span { start, end }
    }

    pub fn is_none(self) -> bool {
        self == Span::NONE
    }

    /// This span, or `fallback` if it has no place.
    pub(crate) fn or(self, fallback: Span) -> Span {
        if self.is_none() { fallback } else { self }
    }

    /// The smallest span that covers both.
    pub(crate) fn to(self, other: Span) -> Span {
        let (a, b) = (self.or(other), other.or(self));
        Span::new(a.start.min(b.start), a.end.max(b.end))
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Default for Span {
    fn default() -> Span {
        Span::NONE
    }
}
