//! Places in the user's document, what we say about them, and the limits on what it may ask for.
//! Knows no language and no device.

mod code;
mod diagnostic;
pub(crate) mod limits;
mod span;
mod suggest;
mod text;

pub use code::Code;
pub use diagnostic::{Diagnostic, Label, Severity};
pub use span::Span;
pub(crate) use suggest::nearest;
pub use text::{Position, Source};

pub(crate) type Result<T, E = Diagnostic> = std::result::Result<T, E>;
