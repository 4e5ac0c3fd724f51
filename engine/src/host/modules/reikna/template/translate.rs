//! A template to Python, which writes through `_writer`. With `_entry`, it runs that `<%def>` in place of its body.

use std::ops::Range;

use super::scan::{Kind, Tag, scan};
use crate::front::c::Text;
use crate::source::{Code, Diagnostic, Result, Span, limits};
use crate::syntax;

struct Translator<'a> {
    template: &'a Text,
    /// The `<%! %>` blocks and the outermost definitions, which the body may use before it reaches them.
    head: Text,
    body: Text,
    in_head: bool,
    /// Each block that is open: its keyword and its tag.
    open: Vec<(&'a str, Span)>,
    parts: Vec<Range<usize>>,
    counts_turns: bool,
}

/// The Python, and the parts of the template that it names by number.
pub fn translate(template: &Text) -> Result<(Text, Vec<Range<usize>>)> {
    let (head, body) =
        (Text::generated("if True:\n pass\n", Span::NONE), Text::generated("if _entry is None:\n pass\n", Span::NONE));
    let counts_turns = template.as_str().contains("loop.");
    let mut translator = Translator { template, head, body, in_head: false, open: vec![], parts: vec![], counts_turns };
    for tag in scan(template)? {
        translator.tag(tag)?;
    }
    if let Some(&(keyword, place)) = translator.open.last() {
        let end = if keyword == "def" { "</%def>".to_owned() } else { format!("%end{keyword}") };
        return Err(Diagnostic::error(Code::Syntax, place, format!("this `{keyword}` has no `{end}`")));
    }
    let mut python = translator.head;
    python.append(&translator.body, Span::NONE);
    python.push_generated("else:\n globals()[_entry](*_arguments)\n", Span::NONE);
    Ok((python, translator.parts))
}

impl<'a> Translator<'a> {
    fn tag(&mut self, Tag { kind, whole, inner }: Tag) -> Result<()> {
        let place = self.template.span(whole.clone());
        match kind {
            Kind::Text => {
                let part = self.part(inner);
                self.line(&format!("_writer.copy({part})"), 0..0, "", Span::NONE);
            }
            Kind::Expression if self.template.as_str()[inner.clone()].trim().is_empty() => {
                return Err(Diagnostic::error(Code::Syntax, place, "`${}` needs an expression"));
            }
            Kind::Expression => {
                let part = self.mark(whole);
                self.line(&format!("_writer.put({part}, ("), inner, "))", place);
            }
            Kind::Control => self.control(whole, inner, place)?,
            Kind::Code | Kind::Setup => {
                let in_head = self.in_head;
                self.in_head |= kind == Kind::Setup && self.open.is_empty();
                self.code(inner, place);
                self.in_head = in_head;
            }
            Kind::Define => {
                self.in_head |= self.open.is_empty();
                let has_brackets = self.template.as_str()[inner.clone()].contains('(');
                self.line("def ", inner, if has_brackets { ":" } else { "():" }, place);
                self.enter("def", place)?;
            }
            Kind::EndDefine => {
                self.line("return ''", 0..0, "", place);
                self.leave("def", place)?;
                self.in_head &= !self.open.is_empty();
            }
        }
        Ok(())
    }

    fn part(&mut self, range: Range<usize>) -> usize {
        self.parts.push(range);
        self.parts.len() - 1
    }

    /// Blames what goes wrong from here on on this part.
    fn mark(&mut self, range: Range<usize>) -> usize {
        let part = self.part(range);
        self.line(&format!("_writer.at({part})"), 0..0, "", Span::NONE);
        part
    }

    /// One indented line, with some of the template's own Python in its middle.
    fn line(&mut self, before: &str, python: Range<usize>, after: &str, place: Span) {
        let output = if self.in_head { &mut self.head } else { &mut self.body };
        output.push_generated(&format!("{}{before}", " ".repeat(self.open.len() + 1)), place);
        output.push_part(self.template, python, place);
        output.push_generated(&format!("{after}\n"), place);
    }

    fn enter(&mut self, keyword: &'a str, place: Span) -> Result<()> {
        self.open.push((keyword, place));
        if self.open.len() > limits::TEMPLATE_NESTING {
            let message = format!("the template's blocks are nested more than {} deep", limits::TEMPLATE_NESTING);
            return Err(Diagnostic::error(Code::Limit, place, message).help("move the inner ones into a `<%def>`"));
        }
        self.line("pass", 0..0, "", place);
        Ok(())
    }

    fn leave(&mut self, keyword: &str, place: Span) -> Result<()> {
        match self.open.pop() {
            Some((open, _)) if open == keyword => Ok(()),
            Some((open, start)) => Err(Diagnostic::error(
                Code::Syntax,
                place,
                format!("this ends `{keyword}`, but `{open}` is still open"),
            )
            .label(start, "opened here")),
            None => Err(Diagnostic::error(Code::Syntax, place, format!("this ends `{keyword}`, but none is open"))),
        }
    }

    fn control(&mut self, whole: Range<usize>, inner: Range<usize>, place: Span) -> Result<()> {
        let line = self.template.as_str()[inner.clone()].trim_start();
        let (start, keyword) =
            (inner.end - line.len(), line.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default());
        let loops = self.open.iter().filter(|(open, _)| *open == "for").count();
        match (keyword, line.find(" in "), line.rfind(':')) {
            ("for", Some(middle), Some(end)) if self.counts_turns && middle < end => {
                self.mark(whole);
                self.line("_turns = _counted((", start + middle + " in ".len()..start + end, "))", place);
                self.line(&format!("for _turn{loops}, ("), start + "for".len()..start + middle, ") in _turns:", place);
                self.enter(keyword, place)?;
                self.line(&format!("loop = _turn{loops}"), 0..0, "", place);
            }
            ("for" | "if" | "while" | "with" | "try", ..) => {
                self.mark(whole);
                self.line("", start..inner.end, "", place);
                self.enter(keyword, place)?;
            }
            ("elif", _, Some(end)) => {
                let (opened, part) = (self.open.last().map_or(place, |&(_, opened)| opened), self.part(whole));
                self.leave("if", place)?;
                self.line(&format!("elif _writer.at({part}) or ("), start + "elif".len()..start + end, "):", place);
                self.enter("if", opened)?;
            }
            ("elif" | "else" | "except" | "finally", ..) => {
                let open = self.open.pop().filter(|(open, _)| *open != "def");
                let (open, opened) = open.ok_or_else(|| {
                    Diagnostic::error(Code::Syntax, place, format!("this `%{keyword}` continues no block"))
                })?;
                self.line("", start..inner.end, "", place);
                self.enter(open, opened)?;
            }
            ("endfor" | "endif" | "endwhile" | "endwith" | "endtry", ..) => {
                self.leave(&keyword["end".len()..], place)?;
                if self.counts_turns && keyword == "endfor" && loops > 1 {
                    self.line(&format!("loop = _turn{}", loops - 2), 0..0, "", place);
                }
            }
            _ => {
                return Err(Diagnostic::error(
                    Code::Syntax,
                    place,
                    "a line that starts with `%` is the template's: `%for`, `%if` or the like",
                )
                .help("for C's `%` at the start of a line, write `%%`"));
            }
        }
        Ok(())
    }

    /// Moves a block of Python from its own margin to the current one.
    fn code(&mut self, inner: Range<usize>, place: Span) {
        let code = &self.template.as_str()[inner.clone()];
        let statements = syntax::parse(code).map(|module| module.body).unwrap_or_default();
        let is_code = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
        let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let margin = code.lines().find(is_code).map_or(0, indentation);
        let (mut starts, mut at, mut in_string) =
            (statements.iter().map(|statement| statement.span.range()).peekable(), 0, false);
        for line in code.split('\n') {
            let range = inner.start + at..inner.start + at + line.len();
            let statement = std::iter::from_fn(|| starts.next_if(|statement| statement.start <= at + line.len()))
                .reduce(|first, _| first);
            if let Some(statement) = statement.filter(|statement| statement.start == at + indentation(line)) {
                self.mark(inner.start + statement.start..inner.start + statement.end.min(code.len()));
            }
            if in_string {
                let output = if self.in_head { &mut self.head } else { &mut self.body };
                output.push_part(self.template, range, place);
                output.push_generated("\n", place);
            } else {
                self.line("", range.start + indentation(line).min(margin)..range.end, "", place);
            }
            in_string ^= (line.matches("\"\"\"").count() + line.matches("'''").count()) % 2 == 1;
            at += line.len() + 1;
        }
    }
}
