//! A learner's way through the lessons, and the lessons that teachers have given them.

use ndlab::session::lesson::Spelling;
use serde::{Deserialize, Serialize};

/// Under this prefix and a lesson's id. One key for each lesson, so that tabs never undo each other's progress.
pub const PROGRESS_PREFIX: &str = "progress.";

/// Under this prefix and its id is the [`StoredLesson`] that came from a file or a link.
pub const LESSON_PREFIX: &str = "lesson.";

/// Starts the id of a [`StoredLesson`]. The id of one of the site's lessons is its file's name.
pub const OWN_PREFIX: &str = "own-";

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub solved: bool,
    /// How many have been shown.
    pub hints: usize,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct StoredLesson {
    pub title: String,
    pub text: String,
}

/// From the file's CRC-32. A changed file is another lesson, so that old progress never stands for a new check.
pub fn own_id(digest: u32) -> String {
    format!("{OWN_PREFIX}{digest:08x}")
}

pub fn spelling_name(spelling: Spelling) -> &'static str {
    match spelling {
        Spelling::Cuda => "cuda",
        Spelling::Sycl => "sycl",
    }
}

pub fn spelling_named(name: &str) -> Option<Spelling> {
    [Spelling::Cuda, Spelling::Sycl].into_iter().find(|&spelling| spelling_name(spelling) == name)
}

/// A learner's answer is an ordinary document, whose id says which lesson it belongs to.
pub fn answer_id(lesson: &str, spelling: Spelling) -> String {
    format!("{LESSON_PREFIX}{lesson}.{}", spelling_name(spelling))
}

pub fn lesson_of(document_id: &str) -> Option<(String, Spelling)> {
    let (lesson, spelling) = document_id.strip_prefix(LESSON_PREFIX)?.rsplit_once('.')?;
    Some((lesson.to_owned(), spelling_named(spelling)?))
}
