//! The corpus and its judge, shared by the native runner and the one in the browser.
//!
//! `tests/cases/README.md` describes a case. Everything here goes through `ndlab::session`, as the page does.

mod arrays;
mod case;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod judge;
mod transcript;

pub use case::{Case, cases};
#[cfg(not(target_arch = "wasm32"))]
pub use folder::programs;
pub use judge::run_case;
pub use transcript::Transcript;
