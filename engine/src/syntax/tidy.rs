//! Turns text as people paste it into plain Python, and remembers where each byte came from.
//!
//! Handles a byte-order mark, CRLF, a common margin, the prompts of Python and IPython, and notebook lines.

use ruff_text_size::TextRange;

use super::TimingMagic;
use crate::source::Span;

#[derive(Default)]
pub struct Tidied {
    pub text: String,
    /// Pairs of (offset in `text`, offset in the document), ascending. Between pairs the two run in step.
    places: Vec<(u32, u32)>,
    /// Where each logical line starts in `text`.
    pub statement_starts: Vec<u32>,
    /// Where the `if 1:` that stands for a `%timeit` or `%time` starts in `text`.
    pub line_magics: Vec<(u32, TimingMagic)>,
    pub cell_magics: Vec<(u32, TimingMagic, Span)>,
    pub skipped_lines: Vec<Span>,
}

/// A line of the document without its ending.
#[derive(Clone, Copy)]
struct Line<'a> {
    start: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    fn skip(self, bytes: usize) -> Self {
        Self { start: self.start + bytes, text: &self.text[bytes..] }
    }

    fn strip(self, prefix: &str) -> Option<Self> {
        self.text.starts_with(prefix).then(|| self.skip(prefix.len()))
    }

    fn indentation(self) -> &'a str {
        &self.text[..self.text.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count()]
    }

    fn trimmed(self) -> Self {
        self.skip(self.indentation().len())
    }

    fn is_code(self) -> bool {
        !matches!(self.text.bytes().find(|byte| !matches!(byte, b' ' | b'\t' | b'\x0c')), None | Some(b'#'))
    }

    fn after_prompt(self, prompt: &str) -> Option<Self> {
        let rest = self.trimmed().strip(prompt)?;
        if rest.text.is_empty() { Some(rest) } else { rest.strip(" ") }
    }

    /// What follows IPython's `In [1]:` or `Out[1]:`, given the text up to the bracket.
    fn after_numbered_prompt(self, opening: &str) -> Option<Self> {
        let rest = self.trimmed().strip(opening)?;
        let number = rest.text.bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b' ' | b'*')).count();
        rest.skip(number).after_prompt("]:")
    }

    fn span(self) -> Span {
        Span::new(self.start as u32, (self.start + self.text.len()) as u32)
    }
}

/// Just enough of a lexer to know whether a line begins a statement.
#[derive(Default)]
struct Scanner {
    open_string: Option<&'static str>,
    brackets: usize,
    continued: bool,
    opens_block: bool,
}

impl Scanner {
    fn is_between_statements(&self) -> bool {
        self.open_string.is_none() && self.brackets == 0 && !self.continued
    }

    fn read(&mut self, line: &str) {
        let mut rest = line.as_bytes();
        self.continued = false;
        while let [byte, ..] = *rest {
            let starts = |quote: &&str| rest.starts_with(quote.as_bytes());
            let is_quote = matches!(byte, b'\'' | b'"');
            let mut length = 1;
            if byte == b'\\' {
                self.continued = rest.len() == 1;
                length = rest.len().min(2);
            } else if let Some(quote) = self.open_string {
                if is_quote && starts(&quote) {
                    (self.open_string, length) = (None, quote.len());
                }
            } else if is_quote && let Some(quote) = ["'''", "\"\"\"", "'", "\""].into_iter().find(starts) {
                (self.open_string, length) = (Some(quote), quote.len());
            } else {
                match byte {
                    b'#' => break,
                    b'(' | b'[' | b'{' => self.brackets += 1,
                    b')' | b']' | b'}' => self.brackets = self.brackets.saturating_sub(1),
                    _ => {}
                }
            }
            if !byte.is_ascii_whitespace() {
                self.opens_block = byte == b':';
            }
            rest = &rest[length..];
        }
        self.open_string.take_if(|quote| quote.len() == 1 && !self.continued);
    }
}

impl Tidied {
    pub fn new(document: &str) -> Self {
        let mut tidied = Self::default();
        let lines = tidied.without_prompts(split_lines(document));
        let starts = statement_starts(&lines);
        let indentations =
            || lines.iter().zip(&starts).filter(|(_, starts)| **starts).map(|(line, _)| line.indentation());
        let margin = indentations().next().filter(|first| indentations().all(|other| other.starts_with(first)));
        for (line, &starts_statement) in lines.iter().zip(&starts) {
            let line = line.strip(margin.unwrap_or_default()).unwrap_or(*line);
            if starts_statement && is_notebook_line(line) {
                tidied.notebook_line(line);
            } else {
                if starts_statement {
                    tidied.start_statement(line.indentation());
                }
                tidied.copy(line);
            }
            tidied.text.push('\n');
        }
        tidied
    }

    pub fn without_places(self) -> Self {
        Self { places: Vec::new(), cell_magics: Vec::new(), skipped_lines: Vec::new(), ..self }
    }

    pub fn document_offset(&self, offset: u32) -> Option<u32> {
        let after = self.places.partition_point(|place| place.0 <= offset);
        let (in_text, in_document) = self.places.get(after.checked_sub(1)?)?;
        Some(in_document + (offset - in_text))
    }

    pub fn span(&self, range: TextRange) -> Span {
        let Some(start) = self.document_offset(range.start().into()) else { return Span::NONE };
        let last = u32::from(range.end()).checked_sub(1).and_then(|last| self.document_offset(last));
        Span::new(start, last.filter(|_| !range.is_empty()).map_or(start, |last| start.max(last + 1)))
    }

    /// Removes the prompts of a console session, and the answers that the console printed under them.
    fn without_prompts<'a>(&mut self, lines: Vec<Line<'a>>) -> Vec<Line<'a>> {
        let mut scanner = Scanner::default();
        // A printed array of three axes has blank lines in it, which do not end the answer.
        let mut answer = Scanner::default();
        let (mut in_session, mut in_bare_block, mut in_ipython) = (false, false, false);
        let mut kept = Vec::new();
        for mut line in lines {
            let between = scanner.is_between_statements();
            let continuation = if in_ipython { "...:" } else { "..." };
            in_session |= between && in_ipython && line.after_numbered_prompt("Out[").is_some();
            if let Some(rest) = line.after_prompt(">>>").filter(|_| between) {
                (line, in_session, in_bare_block, in_ipython) = (rest, true, false, false);
                answer = Scanner::default();
            } else if let Some(rest) = line.after_numbered_prompt("In [").filter(|_| between) {
                // A notebook has the prompt on a line of its own, with plain code under it.
                (line, in_session, in_bare_block, in_ipython) = (rest, rest.is_code(), false, true);
                answer = Scanner::default();
            } else if let Some(rest) = line.after_prompt(continuation).filter(|_| in_session && answer.brackets == 0) {
                line = rest;
            } else if in_session && between && line.is_code() {
                in_bare_block = (in_bare_block || scanner.opens_block) && !line.indentation().is_empty();
                if !in_bare_block {
                    answer.read(line.text);
                    self.skipped_lines.push(line.trimmed().span());
                    continue;
                }
            } else if between && answer.brackets == 0 && line.text.trim().is_empty() {
                in_session = false;
            }
            scanner.read(python_part(line, between));
            kept.push(line);
        }
        kept
    }

    fn notebook_line(&mut self, line: Line) {
        let (indentation, (target, command)) = (line.indentation(), split_target(line));
        if !target.text.is_empty() {
            self.start_statement(indentation);
            self.copy(target);
            self.text.push_str("__import__('timeit')._next_result()\n");
        }
        self.copy(Line { text: indentation, ..line });
        let start = self.text.len() as u32;
        self.start_statement("");
        match timing_magic(command) {
            Some((magic, _)) if command.text.starts_with("%%") && indentation.is_empty() => {
                self.cell_magics.push((start, magic, command.span()));
                self.text.push_str("pass");
            }
            Some((magic, statement)) if statement.is_code() => {
                self.line_magics.push((start, magic));
                self.text.push_str(&format!("if 1:\n{indentation} "));
                self.start_statement("");
                self.copy(statement);
            }
            _ => {
                self.skipped_lines.push(command.span());
                self.text.push_str("pass");
            }
        }
    }

    fn start_statement(&mut self, indentation: &str) {
        self.statement_starts.push((self.text.len() + indentation.len()) as u32);
    }

    fn copy(&mut self, line: Line) {
        let place = (self.text.len() as u32, line.start as u32);
        if self.document_offset(place.0) != Some(place.1) {
            self.places.push(place);
        }
        self.text.push_str(line.text);
    }
}

fn split_lines(document: &str) -> Vec<Line<'_>> {
    let whole = Line { start: 0, text: document };
    let mut rest = whole.strip("\u{feff}").unwrap_or(whole);
    let mut lines = Vec::new();
    while !rest.text.is_empty() {
        let end = rest.text.bytes().position(|byte| matches!(byte, b'\r' | b'\n')).unwrap_or(rest.text.len());
        lines.push(Line { text: &rest.text[..end], ..rest });
        rest = rest.skip(end);
        rest = ["\r\n", "\r", "\n"].iter().find_map(|ending| rest.strip(ending)).unwrap_or(rest);
    }
    lines
}

fn statement_starts(lines: &[Line]) -> Vec<bool> {
    let mut scanner = Scanner::default();
    let starts = |&line: &Line| {
        let between = scanner.is_between_statements();
        scanner.read(python_part(line, between));
        between && line.is_code()
    };
    lines.iter().map(starts).collect()
}

/// A shell command or a magic, as typed or as a notebook exports it, or the fence of a Markdown block.
fn is_notebook_line(line: Line) -> bool {
    let starts = ["!", "%", "get_ipython().system('", "get_ipython().run_line_magic('matplotlib'", "```"];
    let command = split_target(line).1;
    starts.iter().any(|start| command.text.starts_with(start))
}

/// Parts `result = %timeit -o f()` before its `%`. In any other line the first part is empty.
fn split_target(line: Line<'_>) -> (Line<'_>, Line<'_>) {
    let is_target = |text: &&str| text.trim_end().ends_with('=') && !text.contains('#') && is_closed(text);
    let target = line.text.split_once("%timeit ").map(|(before, _)| before).filter(is_target).unwrap_or_default();
    (Line { text: target, ..line }, line.skip(target.len()).trimmed())
}

fn is_closed(text: &str) -> bool {
    let mut scanner = Scanner::default();
    // Without the backslash, the end of the line would close an open quote.
    scanner.read(&format!("{text}\\"));
    scanner.open_string.is_none() && scanner.brackets == 0
}

fn python_part(line: Line<'_>, between_statements: bool) -> &str {
    if between_statements && is_notebook_line(line) {
        timing_magic(split_target(line).1).map_or("", |(_, statement)| statement.text)
    } else {
        line.text
    }
}

/// Reads `%time` or `%timeit -n 10 -r3`, and gives the rest of the line.
fn timing_magic(command: Line<'_>) -> Option<(TimingMagic, Line<'_>)> {
    let (name, mut rest) = first_word(command.strip("%%").or(command.strip("%"))?);
    if name != "timeit" {
        return (name == "time").then_some((TimingMagic::Time, rest));
    }
    let (mut number, mut repeat) = (None, None);
    loop {
        let (option, count) = match rest.text.get(..2) {
            Some(option @ ("-n" | "-r" | "-p")) => (option, first_word(rest.skip(2).trimmed())),
            Some(option @ ("-o" | "-q")) if first_word(rest).0 == option => (option, ("1", first_word(rest).1)),
            _ => break,
        };
        let Ok(value) = count.0.parse() else { break };
        match option {
            "-n" => number = Some(value),
            "-r" => repeat = Some(value),
            _ => {}
        }
        rest = count.1;
    }
    Some((TimingMagic::Timeit { number, repeat }, rest))
}

fn first_word(line: Line<'_>) -> (&str, Line<'_>) {
    let end = line.text.find([' ', '\t']).unwrap_or(line.text.len());
    (&line.text[..end], line.skip(end).trimmed())
}
