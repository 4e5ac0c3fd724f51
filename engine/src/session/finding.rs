//! The engine's diagnostics and spans, as the protocol's findings and places.

use super::{Finding, Label, Place};
use crate::source::{self, Diagnostic, Source, Span};

pub(super) fn finding(source: &Source, diagnostic: &Diagnostic) -> Finding {
    let label =
        |label: &source::Label| Some(Label { place: place(source, label.span)?, message: label.message.clone() });
    Finding {
        severity: diagnostic.severity,
        code: diagnostic.code.to_string(),
        message: diagnostic.message.clone(),
        place: place(source, diagnostic.span),
        labels: diagnostic.labels.iter().filter_map(label).collect(),
        help: diagnostic.help.clone(),
        notes: diagnostic.notes.clone(),
        rendered: source.render(diagnostic, false),
    }
}

pub(super) fn place(source: &Source, span: Span) -> Option<Place> {
    if span.is_none() {
        return None;
    }
    let position = source.position(span);
    let from = utf16_length(source.slice(Span::new(0, span.start)));
    Some(Place { line: position.line, column: position.column, from, to: from + utf16_length(source.slice(span)) })
}

pub(super) fn utf16_length(text: &str) -> u32 {
    (if text.is_ascii() { text.len() } else { text.encode_utf16().count() }) as u32
}
