//! The formats in which work outlives the page: the browser's storage, and links.
//!
//! Each has a version, and what it wrote must stay readable. It must not know the engine or the views.

pub mod course;
pub mod link;
mod store;

use serde::{Deserialize, Serialize};

pub use store::Store;

/// A document in storage, under [`document_key`].
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct StoredDocument {
    pub name: String,
    pub text: String,
    /// Milliseconds since 1970. It also tells a tab that another has written since.
    pub modified: f64,
}

/// What to show on the next visit, under [`RESUME_KEY`].
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Resume {
    Document(String),
    Example(String),
}

pub const RESUME_KEY: &str = "resume";
pub const DOCUMENT_PREFIX: &str = "document.";

/// One key for each document, so that tabs never overwrite each other's work.
pub fn document_key(id: &str) -> String {
    format!("{DOCUMENT_PREFIX}{id}")
}
