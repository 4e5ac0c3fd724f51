use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};

use super::{Diagnostic, Severity, Span};

/// A line and a column, both counted from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// The user's document, as they wrote it.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
    line_starts: Vec<usize>,
}

impl Source {
    /// A carriage return that ends a line by itself becomes a line feed.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Source {
        let mut text: String = text.into();
        if text.contains('\r') {
            text = text.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n");
        }
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Source { name: name.into(), text, line_starts }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where `span` starts. A span with no place is reported at the top of the document.
    pub fn position(&self, span: Span) -> Position {
        let offset = if span.is_none() { 0 } else { self.clamp(span).start };
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let before = self.text[self.line_starts[line - 1]..offset].trim_start_matches('\u{feff}');
        Position { line: line as u32, column: before.chars().count() as u32 + 1 }
    }

    /// The text under `span`.
    pub(crate) fn slice(&self, span: Span) -> &str {
        &self.text[self.clamp(span)]
    }

    /// The diagnostic as a terminal shows it, with the lines that it speaks of.
    pub fn render(&self, diagnostic: &Diagnostic, colour: bool) -> String {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let code: &str = diagnostic.code.into();
        let mut group = Group::with_title(level.primary_title(&diagnostic.message).id(code));
        if !diagnostic.span.is_none() {
            let main = diagnostic.labels.iter().position(|label| label.span == diagnostic.span);
            let words = main.map(|index| diagnostic.labels[index].message.as_str());
            let others = diagnostic
                .labels
                .iter()
                .enumerate()
                .filter(|(index, label)| Some(*index) != main && !label.span.is_none());
            let snippet = Snippet::source(&self.text)
                .path(&self.name)
                .annotation(AnnotationKind::Primary.span(self.clamp(diagnostic.span)).label(words))
                .annotations(
                    others.map(|(_, label)| AnnotationKind::Context.span(self.clamp(label.span)).label(&label.message)),
                );
            group = group.element(snippet);
        }
        let help = diagnostic.help.iter().map(|help| Level::HELP.message(help));
        let notes = diagnostic.notes.iter().map(|note| Level::NOTE.message(note));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group.elements(help.chain(notes))])
    }

    fn clamp(&self, span: Span) -> Range<usize> {
        let start = self.text.floor_char_boundary(span.start as usize);
        start..self.text.ceil_char_boundary(span.end as usize).max(start)
    }
}
