//! Lesson files: reads one, and gives its text as safe HTML and its programs in either spelling.
//!
//! It must not know how a program is run or graded. `docs/teaching.md` describes the format.

mod html;
mod outline;
mod picture;
mod program;
mod spelling;

use serde::{Deserialize, Serialize};

use self::outline::Outline;
use self::program::Program;
pub use self::spelling::Spelling;

/// A lesson that has been read and found whole.
///
/// Whatever the file held, the HTML that a lesson gives runs no script and loads nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson {
    title: String,
    check: String,
    /// Never empty.
    editions: Vec<Edition>,
}

/// A lesson in one spelling.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edition {
    pub spelling: Spelling,
    /// The explanation and the task.
    pub text_html: String,
    /// From the gentlest to the plainest.
    pub hints_html: Vec<String>,
    pub starter: String,
    /// `None` if the teacher has left it out.
    pub solution: Option<Solution>,
}

/// The teacher's answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Solution {
    pub program: String,
    /// The lines that differ from the starter, and the teacher's remarks.
    pub html: String,
}

/// Why a file is not a lesson.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct LessonError {
    /// Counted from 1.
    pub line: usize,
    pub message: String,
}

impl LessonError {
    fn new(line: usize, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }
}

impl Lesson {
    pub fn parse(text: &str) -> Result<Self, LessonError> {
        let outline = Outline::read(text)?;
        let editions = outline.spellings().into_iter().map(|spelling| edition(&outline, spelling));
        Ok(Self { editions: editions.collect::<Result<_, _>>()?, title: outline.title, check: outline.check })
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    /// The Python that makes inputs, answers and budgets. Its lines have the numbers that they have in the file.
    pub fn check(&self) -> &str {
        &self.check
    }

    pub fn editions(&self) -> &[Edition] {
        &self.editions
    }

    /// The lesson in this spelling, or else in the only one that it has.
    pub fn edition(&self, spelling: Spelling) -> &Edition {
        self.editions.iter().find(|edition| edition.spelling == spelling).unwrap_or(&self.editions[0])
    }
}

fn edition(outline: &Outline, spelling: Spelling) -> Result<Edition, LessonError> {
    let render = |passage: &outline::Passage| html::render(&spelling.apply(&passage.text), passage.line);
    let program = Program::of(&outline.programs, spelling);
    let remarks = outline.remarks.iter().map(render).collect::<Result<String, _>>()?;
    Ok(Edition {
        spelling,
        text_html: outline.text.iter().map(render).collect::<Result<_, _>>()?,
        hints_html: outline.hints.iter().map(render).collect::<Result<_, _>>()?,
        starter: program.starter(),
        solution: program.solution().map(|text| Solution { program: text, html: program.changes_html() + &remarks }),
    })
}
