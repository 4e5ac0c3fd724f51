//! Grading a program against a lesson.

use serde::{Deserialize, Serialize};

use super::{Document, Finding};

/// A program, and the check that it must pass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Submission {
    /// What [`Lesson::check`](crate::session::lesson::Lesson::check) gives.
    pub check: String,
    pub document: Document,
    /// Seconds that each input may take. It stops a runaway, and is never a budget.
    pub time_limit: f64,
}

impl Submission {
    pub const DEFAULT_TIME_LIMIT: f64 = 10.0;

    pub fn new(check: impl Into<String>, document: Document) -> Self {
        Self { check: check.into(), document, time_limit: Self::DEFAULT_TIME_LIMIT }
    }
}

/// The same program and check always get the same verdict, on any machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// How many inputs the lesson has.
    pub inputs: u32,
    /// `None` if the program passed.
    pub rejection: Option<Rejection>,
    /// The budgets of the input that was rejected, or else of the largest.
    pub budgets: Vec<Budget>,
}

/// What went wrong, on the smallest input that shows it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rejection {
    /// `wrong-answer`, `budget`, `interface`, or the code of the finding.
    pub reason: String,
    pub message: String,
    pub finding: Option<Finding>,
    /// The arguments of `solve`; none if the program failed before it was called.
    pub inputs: Vec<Excerpt>,
    pub expected: Option<Excerpt>,
    pub actual: Option<Excerpt>,
    /// Lines to append to the program, which call `solve` on these inputs; `None` if they are too large to write out.
    pub example: Option<String>,
    /// The start of what the program printed.
    pub output: String,
}

/// A small array, or the part of a large one around the first wrong element, as rows of text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Excerpt {
    pub name: String,
    /// Empty for a number. A row runs along the last axis.
    pub shape: Vec<u64>,
    pub first_row: u64,
    pub first_column: u64,
    pub rows: Vec<Vec<Entry>>,
}

/// One element of an [`Excerpt`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// `?` if nothing wrote the element.
    pub text: String,
    /// Whether the expected and the actual result differ here.
    pub differs: bool,
}

/// One of a lesson's bounds on an exact count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Budget {
    /// Its key in the lesson file, such as `global_reads`.
    pub measure: String,
    /// The same in words.
    pub description: String,
    pub used: u64,
    pub bound: u64,
    /// Whether `bound` is the least that is wanted, and not the most that is allowed.
    pub is_minimum: bool,
}

impl Budget {
    pub fn is_met(&self) -> bool {
        if self.is_minimum { self.used >= self.bound } else { self.used <= self.bound }
    }
}

impl Excerpt {
    /// Its name, with its shape and the part that is shown unless that is all of it.
    pub fn title(&self) -> String {
        let Some((&columns, outer)) = self.shape.split_last() else { return self.name.clone() };
        let part = |noun: &str, first: u64, count: usize, all: u64| match count as u64 {
            count if count == all || count == 0 => String::new(),
            count => format!(", {noun} {first} to {} of {all}", first + count - 1),
        };
        let rows = part("rows", self.first_row, self.rows.len(), outer.iter().product());
        let noun = if outer.is_empty() { "elements" } else { "columns" };
        let columns = part(noun, self.first_column, self.rows.first().map_or(0, Vec::len), columns);
        format!("{}{rows}{columns}", self.name)
    }
}
