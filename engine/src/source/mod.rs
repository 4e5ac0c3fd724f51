//! Places in the user's document, what we say about them, and the limits on what it may ask for.
//! Knows no language and no device.

mod beacon;
mod code;
mod diagnostic;
pub(crate) mod limits;
mod lookalike;
mod span;
mod suggest;
mod text;

pub(crate) use beacon::Beacon;
pub use code::Code;
pub use diagnostic::{Details, Diagnostic, Label, Severity};
pub(crate) use lookalike::lookalike;
pub use span::Span;
pub(crate) use suggest::nearest;
pub use text::{Position, Source};

pub(crate) type Result<T, E = Diagnostic> = std::result::Result<T, E>;
