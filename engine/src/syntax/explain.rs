//! Words the parser's first error for a learner.

use ruff_python_ast::token::{Token, TokenKind};
use ruff_python_parser::{LexicalErrorType, ParseError, ParseErrorType};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::tidy::Tidied;
use super::too_deep;
use crate::source::{Code, Diagnostic, lookalike};

const PASTED_C: (&str, &str) = (
    "this is C, and the document is a Python file",
    "write the kernel as a Python function under `@cuda.jit`, or end the file's name in `.cl`",
);

pub fn first_error(tidied: &Tidied, errors: &[ParseError], tokens: &[Token]) -> Option<Diagnostic> {
    let error = errors.iter().min_by_key(|error| error.location.start())?;
    if let Some(error) = errors.iter().find(|error| error.error == ParseErrorType::RecursionLimitExceeded) {
        return Some(too_deep(tidied.span(error.location)));
    }
    let scene = Scene { tidied, tokens, range: error.location };
    let diagnostic = scene
        .stray_character(errors)
        .or_else(|| scene.lexical(&error.error))
        .or_else(|| scene.brackets())
        .or_else(|| scene.habit())
        .unwrap_or_else(|| scene.general(&error.error));
    Some(if diagnostic.span.is_none() { diagnostic.note(format!("in `{}`", scene.line().trim())) } else { diagnostic })
}

struct Scene<'a> {
    tidied: &'a Tidied,
    tokens: &'a [Token],
    range: TextRange,
}

impl Scene<'_> {
    fn error_at(&self, range: TextRange, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Syntax, self.tidied.span(range), message)
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        // An error at the end of the text belongs to the last line that has anything on it.
        let end = TextSize::of(self.tidied.text.trim_end());
        self.error_at(if self.range.start() > end { TextRange::empty(end) } else { self.range }, message)
    }

    fn line_range(&self) -> TextRange {
        let text = &self.tidied.text;
        let at = text.floor_char_boundary(self.range.start().into());
        let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let end = text[at..].find('\n').map_or(text.len(), |newline| at + newline);
        TextRange::new((start as u32).into(), (end as u32).into())
    }

    fn text(&self, range: TextRange) -> &str {
        self.tidied.text.get(std::ops::Range::<usize>::from(range)).unwrap_or_default()
    }

    fn line(&self) -> &str {
        self.text(self.line_range())
    }

    /// A character that word processors and web pages put in place of a plain one.
    fn stray_character(&self, errors: &[ParseError]) -> Option<Diagnostic> {
        let line = self.line_range();
        let on_line = errors.iter().filter(|error| line.contains_inclusive(error.location.start()));
        let unrecognised = |error: &ParseError| match error.error {
            ParseErrorType::Lexical(LexicalErrorType::UnrecognizedToken { tok }) => Some((error.location, tok)),
            _ => None,
        };
        let (range, character) = on_line.filter_map(unrecognised).min_by_key(|(range, _)| range.start())?;
        let (name, help) = lookalike(character).unwrap_or_else(|| match character {
            '?' => ("a question mark", "a conditional expression is written `a if condition else b`".to_owned()),
            _ => ("this character", "delete it, or put it inside a string or a comment".to_owned()),
        });
        let message = format!("{name} (U+{:04X}) cannot be used in Python code", u32::from(character));
        let diagnostic = self.error_at(range, message).help(help);
        Some(if character.is_ascii() {
            diagnostic
        } else {
            diagnostic.note("text copied from a web page, a slide or a PDF often has these")
        })
    }

    fn lexical(&self, error: &ParseErrorType) -> Option<Diagnostic> {
        match error {
            ParseErrorType::Lexical(LexicalErrorType::UnclosedStringError) => {
                let first_line = self.range.intersect(self.line_range()).unwrap_or(self.range);
                let help = if self.line().contains(['“', '”', '‘', '’']) {
                    "a curly quote does not close a string: type a straight one"
                } else {
                    "end it with the quote that began it"
                };
                Some(self.error_at(first_line, "this string is never closed").help(help))
            }
            ParseErrorType::Lexical(LexicalErrorType::UnicodeError) => Some(
                self.error("this backslash begins an escape that is not complete")
                    .help("in a file's path, write `/`; to keep the backslashes, put `r` before the string"),
            ),
            ParseErrorType::Lexical(LexicalErrorType::LineContinuationError) => Some(
                self.error("a backslash that continues a line must be the last thing on it")
                    .help("delete what follows it, spaces too"),
            ),
            ParseErrorType::Lexical(LexicalErrorType::IndentationError) => Some(
                self.indentation("this line's indentation matches no enclosing block", "line it up with one above"),
            ),
            ParseErrorType::UnexpectedIndentation => Some(self.indentation(
                "this line is indented, but no block begins here",
                "line it up with the line above, or end that line with `:` if it should begin a block",
            )),
            _ => None,
        }
    }

    fn indentation(&self, message: &str, help: &str) -> Diagnostic {
        let indents_with = |blank| self.tidied.text.lines().any(|line| line.starts_with(blank));
        let mixed = indents_with('\t') && indents_with(' ');
        self.error(message).help(if mixed { "the file mixes tabs and spaces: indent with spaces only" } else { help })
    }

    /// A bracket with no partner, if it comes no later than the error.
    fn brackets(&self) -> Option<Diagnostic> {
        let mut open: Vec<(TokenKind, TextRange)> = Vec::new();
        for token in self.tokens {
            let (closer, range) = token.as_tuple();
            match closer {
                TokenKind::Lpar => open.push((TokenKind::Rpar, range)),
                TokenKind::Lsqb => open.push((TokenKind::Rsqb, range)),
                TokenKind::Lbrace => open.push((TokenKind::Rbrace, range)),
                TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => match open.pop() {
                    Some((expected, _)) if expected == closer => {}
                    Some((_, opener)) if range.start() > self.line_range().end() => return self.unclosed(opener),
                    Some((expected, opener)) => {
                        let message = format!("this {closer} does not match the `{}` before it", self.text(opener));
                        let label = format!("this needs a {expected}");
                        return Some(self.error_at(range, message).label(self.tidied.span(opener), label));
                    }
                    None if range.start() > self.line_range().end() => return None,
                    None => return Some(self.error_at(range, format!("this {closer} closes nothing"))),
                },
                _ => {}
            }
        }
        open.iter().rev().find_map(|(_, opener)| self.unclosed(*opener))
    }

    fn unclosed(&self, opener: TextRange) -> Option<Diagnostic> {
        let message = format!("this `{}` is never closed", self.text(opener));
        (opener.start() <= self.range.start()).then(|| self.error_at(opener, message))
    }

    /// Spellings brought from C, Python 2 and notebooks.
    fn habit(&self) -> Option<Diagnostic> {
        let line = self.line_range();
        let words = self.tokens.iter().filter(|token| line.contains_range(token.range()) && !token.kind().is_trivia());
        let words: Vec<&str> =
            words.map(|token| self.text(token.range()).trim()).filter(|word| !word.is_empty()).collect();
        let has = |pair: [&str; 2]| words.windows(2).any(|window| window == pair);
        let found = self.text(self.range);
        let is_number = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
        let includes =
            |token: &Token| token.kind() == TokenKind::Comment && self.text(token.range()).starts_with("#include");
        let (message, help) = match words[..] {
            ["__global__" | "__kernel" | "__device__", ..] => PASTED_C,
            _ if self.tokens.iter().any(includes) => PASTED_C,
            ["pip" | "conda", "install", ..] => {
                ("this is a shell command", "delete it: ndlab's libraries are built in")
            }
            ["<<", "<<", "<<", ..] => {
                ("this is the mark of a merge conflict", "keep one version, and delete the marks")
            }
            ["int" | "float" | "double" | "const" | "unsigned", next, ..] if next == found => {
                ("Python does not declare variables", "leave the type out, as in `i = 0`")
            }
            [first, next, ..] if is_number(first) && next == found => {
                ("this line begins with a number", "if line numbers were copied with the code, delete them")
            }
            ["print", next, ..] if !matches!(next, "(" | "=") => ("`print` needs parentheses", "write `print(...)`"),
            ["else", "if", ..] => ("`else if` is not Python", "write `elif`"),
            ["//", ..] | ["/", "*", ..] => ("this is not a Python comment", "a comment starts with `#`"),
            ["for", "(", ..] if words.contains(&";") => ("this is a C loop", "write `for i in range(start, stop):`"),
            ["if" | "elif" | "while", ..] if found == "=" => {
                ("`=` assigns, and cannot be a condition", "to compare, write `==`")
            }
            _ if found == "{" && words.last() == Some(&"{") => {
                ("Python's blocks have no braces", "end this line with `:`, and indent the block")
            }
            _ if found == "f" && words.windows(2).any(|pair| is_number(pair[0]) && pair[1] == "f") => {
                ("Python's numbers take no `f`", "write `1.0`, or `np.float32(1.0)`")
            }
            _ if has(["lt", ";"]) || has(["gt", ";"]) || has(["amp", ";"]) => (
                "this line has a web page's code for a sign",
                "write `<` for `&lt;`, `>` for `&gt;` and `&` for `&amp;`",
            ),
            _ if has(["&", "&"]) => ("`&&` is not Python", "write `and`"),
            _ if has(["|", "|"]) => ("`||` is not Python", "write `or`"),
            _ if has(["+", "+"]) || has(["-", "-"]) => ("Python has no `++` or `--`", "write `i += 1` or `i -= 1`"),
            _ if has(["<<", "<"]) => ("`<<<...>>>` is CUDA C", "write `kernel[blocks, threads](...)`"),
            _ if has(["=", "%"]) => {
                ("a notebook command must begin its line", "to keep a timing, write `result = %timeit -o statement`")
            }
            _ if found == "!" => ("`!` is not Python", "write `not`"),
            _ => return None,
        };
        Some(self.error(message).help(help))
    }

    fn general(&self, error: &ParseErrorType) -> Diagnostic {
        match error {
            ParseErrorType::ExpectedToken { expected: TokenKind::Colon, found: TokenKind::Newline } => {
                self.error("a `:` is missing at the end of this line").help("a line that begins a block ends with `:`")
            }
            ParseErrorType::ExpectedToken { expected: TokenKind::Comma, found } => self
                .error(format!("expected `,`, found {found}"))
                .help("is a comma or an operator missing before this?"),
            ParseErrorType::SimpleStatementsOnSameLine => {
                self.error("the statement should have ended before this").help("is an operator or a new line missing?")
            }
            ParseErrorType::InvalidAssignmentTarget => self
                .error("this cannot be assigned to")
                .help("the left of `=` is a name, an attribute or an element such as `a[i]`; to compare, write `==`"),
            _ => {
                let text = error.to_string();
                let mut characters = text.chars();
                let first = characters.next().map(|first| first.to_ascii_lowercase());
                let diagnostic = self.error(first.into_iter().chain(characters).collect::<String>());
                if text.starts_with("Expected an indented block") {
                    diagnostic.help("indent the block's lines; write `pass` if it has nothing to do")
                } else {
                    diagnostic
                }
            }
        }
    }
}
