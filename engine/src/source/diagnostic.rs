use std::fmt;
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

use super::{Code, Span, limits};

/// How much a diagnostic matters, from least to most. Only an error makes a run fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Note,
    Warning,
    Error,
}

/// Words attached to a place in the document.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Label {
    pub span: Span,
    pub message: String,
}

/// Something that ndlab has to say about a program. Its [`Details`] are boxed, so that a `Result` stays small.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic(Box<Details>);

/// The fields of a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Details {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    /// Where it is reported. A label with this span words the main underline.
    pub span: Span,
    pub labels: Vec<Label>,
    /// The way forward.
    pub help: Option<String>,
    pub notes: Vec<String>,
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
        let mut message = message.into();
        if message.len() > limits::MESSAGE_BYTES {
            message = format!("{}…", &message[..message.floor_char_boundary(limits::MESSAGE_BYTES)]);
        }
        Diagnostic(Box::new(Details { severity, code, message, span, labels: vec![], help: None, notes: vec![] }))
    }

    pub(crate) fn error(code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Error, code, span, message)
    }

    pub(crate) fn warning(code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Warning, code, span, message)
    }

    /// A diagnostic whose severity is [`Severity::Note`].
    pub(crate) fn remark(code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Note, code, span, message)
    }

    /// A broken invariant of ndlab's own, reported in place of a panic.
    pub(crate) fn internal(message: impl fmt::Display) -> Diagnostic {
        Diagnostic::error(Code::Internal, Span::NONE, message.to_string())
            .help("this is a fault in ndlab, not in your program; please report it with the program's text")
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Diagnostic {
        self.0.help = Some(help.into());
        self
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Diagnostic {
        self.0.notes.push(note.into());
        self
    }

    pub(crate) fn label(mut self, span: Span, message: impl Into<String>) -> Diagnostic {
        self.0.labels.push(Label { span, message: message.into() });
        self
    }

    /// Gives a place to a diagnostic that has none yet: a helper words it, its caller places it.
    pub(crate) fn at(mut self, span: Span) -> Diagnostic {
        self.0.span = self.0.span.or(span);
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}[{}]: {}", self.severity, self.code, self.message)
    }
}

impl std::error::Error for Diagnostic {}
