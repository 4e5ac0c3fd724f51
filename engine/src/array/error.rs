//! Why an array operation gave no result.

use super::Pending;
use crate::source::{Code, Diagnostic, Span};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Error {
    /// The elements are elsewhere. Nothing has happened yet: wait, then repeat the operation.
    Pending(Pending),
    /// A mistake for which NumPy raises an exception, in NumPy's words.
    Invalid(Mistake, String),
    /// A limit, or something that ndlab does not support.
    Refused(Diagnostic),
}

/// The exception classes of NumPy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    Value,
    Type,
    Index,
    Axis,
}

impl Error {
    pub fn value(message: impl Into<String>) -> Self {
        Self::Invalid(Mistake::Value, message.into())
    }

    pub fn wrong_type(message: impl Into<String>) -> Self {
        Self::Invalid(Mistake::Type, message.into())
    }

    pub fn index(message: impl Into<String>) -> Self {
        Self::Invalid(Mistake::Index, message.into())
    }

    pub fn axis(message: impl Into<String>) -> Self {
        Self::Invalid(Mistake::Axis, message.into())
    }

    pub fn limit(message: impl Into<String>) -> Self {
        Self::Refused(Diagnostic::error(Code::Limit, Span::NONE, message))
    }

    /// For callers with no exceptions to raise: what to wait for, or else what to report.
    pub fn into_diagnostic(self) -> Result<Diagnostic, Pending> {
        match self {
            Self::Pending(pending) => Err(pending),
            Self::Invalid(Mistake::Type, message) => Ok(Diagnostic::error(Code::Type, Span::NONE, message)),
            Self::Invalid(_, message) => Ok(Diagnostic::error(Code::Value, Span::NONE, message)),
            Self::Refused(diagnostic) => Ok(diagnostic),
        }
    }
}

impl From<Pending> for Error {
    fn from(pending: Pending) -> Self {
        Self::Pending(pending)
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Refused(diagnostic)
    }
}

/// So that `?` works inside [`Pending::retry`].
impl From<Error> for Pending {
    fn from(error: Error) -> Self {
        error.into_diagnostic().map_or_else(|pending| pending, Pending::failed)
    }
}
