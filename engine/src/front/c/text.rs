//! C text that was put together from pieces, each of which knows its place in the user's document.

use std::ops::Range;

use crate::source::Span;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Text {
    text: String,
    /// In order, without gaps.
    pieces: Vec<Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Piece {
    start: usize,
    place: Span,
    /// Whether the document has these very bytes at `place`. Otherwise all of them stand for all of it.
    is_verbatim: bool,
}

impl Text {
    /// The whole of a document.
    pub(crate) fn document(text: &str) -> Text {
        let mut whole = Text::default();
        whole.push_verbatim(text, 0);
        whole
    }

    /// Text that something at `place` produced. With [`Span::NONE`], it is blamed on whatever uses it.
    pub(crate) fn generated(text: &str, place: Span) -> Text {
        let mut whole = Text::default();
        whole.push_generated(text, place);
        whole
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    /// Appends bytes that the document has at `offset`.
    pub(crate) fn push_verbatim(&mut self, text: &str, offset: u32) {
        self.push(text, Span::new(offset, offset + text.len() as u32), true);
    }

    pub(crate) fn push_generated(&mut self, text: &str, place: Span) {
        self.push(text, place, false);
    }

    /// Appends a part of `other`. What has no place there gets `fallback`.
    pub(crate) fn push_part(&mut self, other: &Text, range: Range<usize>, fallback: Span) {
        for index in other.piece_at(range.start)..other.pieces.len() {
            let piece = other.pieces[index];
            if piece.start >= range.end {
                break;
            }
            let end = other.pieces.get(index + 1).map_or(other.text.len(), |next| next.start).min(range.end);
            let start = piece.start.max(range.start);
            self.push(&other.text[start..end], piece.place_of(start..end).or(fallback), piece.is_verbatim);
        }
    }

    pub(crate) fn append(&mut self, other: &Text, fallback: Span) {
        self.push_part(other, 0..other.text.len(), fallback);
    }

    /// Where the user wrote these bytes, or what produced them.
    pub(crate) fn span(&self, range: Range<usize>) -> Span {
        let place = |offset: usize, length: usize| {
            self.pieces.get(self.piece_at(offset)).map_or(Span::NONE, |piece| piece.place_of(offset..offset + length))
        };
        if range.is_empty() { place(range.start, 0) } else { place(range.start, 1).to(place(range.end - 1, 1)) }
    }

    fn push(&mut self, text: &str, place: Span, is_verbatim: bool) {
        if !text.is_empty() {
            self.pieces.push(Piece { start: self.text.len(), place, is_verbatim });
            self.text.push_str(text);
        }
    }

    fn piece_at(&self, offset: usize) -> usize {
        self.pieces.partition_point(|piece| piece.start <= offset).saturating_sub(1)
    }
}

impl Piece {
    fn place_of(self, range: Range<usize>) -> Span {
        let moved = |offset: usize| self.place.start + (offset - self.start) as u32;
        if self.is_verbatim { Span::new(moved(range.start), moved(range.end)) } else { self.place }
    }
}
