//! Cuts a lesson file into its header and its sections.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Parser, Tag};

use super::{LessonError, Spelling};
use crate::sorting::Arrange;
use crate::source::limits;

const VERSION_KEY: &str = "ndlab-lesson";
const VERSION: &str = "1";

/// Some Markdown, and the line of the file on which it starts.
pub(super) struct Passage {
    pub text: String,
    pub line: usize,
}

/// A code block of the section `Program`. With no spelling it belongs to all.
pub(super) struct Listing {
    pub spelling: Option<Spelling>,
    pub text: String,
}

#[derive(Default)]
pub(super) struct Outline {
    pub title: String,
    pub text: Vec<Passage>,
    pub programs: Vec<Listing>,
    pub hints: Vec<Passage>,
    pub remarks: Vec<Passage>,
    pub check: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Text,
    Program,
    Hints,
    Solution,
    Check,
}

fn names_a_version(text: &str) -> bool {
    let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim_end);
    lines.next() == Some("---") && lines.take_while(|line| *line != "---").any(|line| line.starts_with(VERSION_KEY))
}

impl Outline {
    pub fn read(text: &str) -> Result<Self, LessonError> {
        if text.len() > limits::LESSON_BYTES {
            return Err(LessonError::new(1, format!("a lesson may have at most {} KiB", limits::LESSON_BYTES >> 10)));
        }
        if !names_a_version(text) {
            let message = format!("a lesson starts with a line `---`, and then `{VERSION_KEY}: {VERSION}`");
            return Err(LessonError::new(1, message));
        }
        let text = text.replace("\r\n", "\n");
        let mut outline = Self::default();
        let (header_lines, body) = outline.read_header(&text)?;
        outline.read_body(body, header_lines + 1)?;
        let missing = |what: &str| Err(LessonError::new(text.lines().count(), format!("the lesson has no {what}")));
        if outline.programs.is_empty() {
            return missing("`## Program` section with a `python` block");
        }
        if outline.check.is_empty() {
            return missing("`## Check` section with a `python` block");
        }
        Ok(outline)
    }

    /// A lesson whose programs name no spelling has one edition.
    pub fn spellings(&self) -> Vec<Spelling> {
        let mut named: Vec<_> = self.programs.iter().filter_map(|listing| listing.spelling).collect();
        named.arrange();
        named.dedup();
        if named.is_empty() { vec![Spelling::default()] } else { named }
    }

    /// Gives the number of lines in the header, and the text after it.
    fn read_header<'a>(&mut self, text: &'a str) -> Result<(usize, &'a str), LessonError> {
        let mut length = 0;
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            length += line.len();
            let refuse = |message: &str| Err(LessonError::new(number, message));
            match line.split_once(':').map(|(key, value)| (key.trim(), value.trim())) {
                _ if number == 1 || line.trim().is_empty() => {}
                Some((key, version)) if key.starts_with(VERSION_KEY) && (key, version) != (VERSION_KEY, VERSION) => {
                    return refuse(&format!("this ndlab reads only lessons that say `{VERSION_KEY}: {VERSION}`"));
                }
                Some(("title", title)) => title.clone_into(&mut self.title),
                // Other keys are for the course list, and for teachers' own tools.
                Some(_) => {}
                None if line.trim_end() != "---" => return refuse("expected `key: value`, or `---` to end the header"),
                None if self.title.is_empty() => return refuse("the header has no `title:`"),
                None => return Ok((number, &text[length..])),
            }
        }
        Err(LessonError::new(1, "the header is never closed with `---`"))
    }

    fn read_body(&mut self, body: &str, first_line: usize) -> Result<(), LessonError> {
        let line_ends: Vec<usize> = body.match_indices('\n').map(|(offset, _)| offset).collect();
        let line_at = |offset: usize| first_line + line_ends.partition_point(|&end| end < offset);
        let passage = |range: Range<usize>| Passage { line: line_at(range.start), text: body[range].to_owned() };
        let (mut section, mut start, mut depth) = (Section::Text, 0, 0);
        let mut events = Parser::new(body).into_offset_iter().peekable();
        while let Some((event, range)) = events.next() {
            match event {
                Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }) if depth == 0 => {
                    self.keep(section, passage(start..range.start));
                    section = Section::headed(&body[range.clone()]);
                    start = if section == Section::Text { range.start } else { range.end };
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(ref label)))
                    if matches!(section, Section::Program | Section::Check) =>
                {
                    let mut code = String::new();
                    while let Some((Event::Text(text), _)) = events.next_if(|(next, _)| matches!(next, Event::Text(_)))
                    {
                        code.push_str(&text);
                    }
                    self.keep_code(section, label, code, line_at(range.start))?;
                }
                Event::Start(Tag::Item) if section == Section::Hints && depth == 1 => {
                    self.hints.push(Passage { text: item_contents(&body[range.clone()]), line: line_at(range.start) });
                }
                _ => {}
            }
            depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        }
        self.keep(section, passage(start..body.len()));
        Ok(())
    }

    fn keep(&mut self, section: Section, passage: Passage) {
        match section {
            Section::Text => self.text.push(passage),
            Section::Solution => self.remarks.push(passage),
            Section::Program | Section::Hints | Section::Check => {}
        }
    }

    fn keep_code(&mut self, section: Section, label: &str, text: String, line: usize) -> Result<(), LessonError> {
        let spelling = match (section, &label.split_whitespace().collect::<Vec<_>>()[..]) {
            (Section::Check, ["python"]) if self.check.is_empty() => {
                self.check = "\n".repeat(line) + &text;
                return Ok(());
            }
            (Section::Check, _) => return Err(LessonError::new(line, "the check is one block, labelled `python`")),
            (_, ["python"]) => None,
            (_, ["python", "cuda"]) => Some(Spelling::Cuda),
            (_, ["python", "sycl"]) => Some(Spelling::Sycl),
            _ => return Err(LessonError::new(line, "label a program `python`, `python cuda` or `python sycl`")),
        };
        self.programs.push(Listing { spelling, text });
        Ok(())
    }
}

impl Section {
    fn headed(heading: &str) -> Self {
        match &*heading.trim_matches(|character: char| !character.is_alphanumeric()).to_ascii_lowercase() {
            "program" => Self::Program,
            "hints" => Self::Hints,
            "solution" => Self::Solution,
            "check" => Self::Check,
            _ => Self::Text,
        }
    }
}

/// A list item without its marker, and without the indentation that the marker calls for.
fn item_contents(item: &str) -> String {
    let (marker, contents) = item.trim_start().split_once([' ', '\t']).unwrap_or_default();
    contents.replace(&format!("\n {}", " ".repeat(marker.len())), "\n")
}
