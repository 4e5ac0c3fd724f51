//! Text to preprocessing tokens.

use std::rc::Rc;

use super::Text;
use crate::source::{Code, Diagnostic, Result, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Number,
    Character,
    String,
    Punctuator,
    /// A character that C has no use for. It is an error only if it reaches the parser.
    Stray,
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub text: Rc<str>,
    /// For a token of a macro's body, the macro's use.
    pub span: Span,
    pub starts_line: bool,
    pub follows_space: bool,
    /// A macro's name within its own expansion, which C never expands again.
    pub is_spent: bool,
}

impl Token {
    pub fn new(kind: Kind, text: &str, span: Span) -> Token {
        Token { kind, text: text.into(), span, starts_line: false, follows_space: true, is_spent: false }
    }

    pub fn is(&self, text: &str) -> bool {
        *self.text == *text
    }
}

/// Longer ones first.
const PUNCTUATORS: &str = "<<= >>= ... -> ++ -- << >> <= >= == != && || += -= *= /= %= &= |= ^= ## ::";

pub(super) fn tokenize(source: &Text) -> Result<Vec<Token>> {
    let text = source.as_str();
    let (mut tokens, mut at, mut starts_line, mut follows_space) = (vec![], 0, true, false);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let blank = match first {
            '\\' if rest[1..].trim_start_matches([' ', '\t', '\r']).starts_with('\n') => {
                rest.find('\n').map(|end| end + 1)
            }
            '/' if rest.starts_with("//") => Some(line_length(rest)),
            '/' if rest.starts_with("/*") => Some(
                4 + rest[2..].find("*/").ok_or_else(|| {
                    Diagnostic::error(Code::Syntax, source.span(at..at + 2), "this comment never ends")
                        .help("close it with `*/`")
                })?,
            ),
            _ => (first.is_whitespace() || first == '\u{feff}').then(|| first.len_utf8()),
        };
        if let Some(length) = blank {
            (at, starts_line, follows_space) = (at + length, starts_line || first == '\n', true);
            continue;
        }
        let (kind, length) = measure(rest, first);
        tokens.push(Token {
            starts_line,
            follows_space,
            ..Token::new(kind, &rest[..length], source.span(at..at + length))
        });
        (at, starts_line, follows_space) = (at + length, false, false);
    }
    Ok(tokens)
}

/// Up to the first line break that no backslash hides.
fn line_length(text: &str) -> usize {
    let mut breaks = text.match_indices('\n').map(|(at, _)| at);
    breaks.find(|&at| !text[..at].trim_end_matches('\r').ends_with('\\')).unwrap_or(text.len())
}

fn measure(text: &str, first: char) -> (Kind, usize) {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let bytes = text.as_bytes();
    if first.is_ascii_digit() || (first == '.' && bytes.get(1).is_some_and(u8::is_ascii_digit)) {
        let goes_on = |at: usize| match bytes[at] {
            b'+' | b'-' => matches!(bytes[at - 1], b'e' | b'E' | b'p' | b'P'),
            byte => byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_'),
        };
        return (Kind::Number, (1..bytes.len()).find(|&at| !goes_on(at)).unwrap_or(bytes.len()));
    }
    match first {
        _ if is_word(first) => (Kind::Name, text.find(|character| !is_word(character)).unwrap_or(text.len())),
        '"' => quoted_length(bytes).map_or((Kind::Stray, 1), |length| (Kind::String, length)),
        '\'' => quoted_length(bytes).map_or((Kind::Stray, 1), |length| (Kind::Character, length)),
        '(' | ')' | '[' | ']' | '{' | '}' | ',' | ';' | '?' | '~' => (Kind::Punctuator, 1),
        _ if "<>.-+=!&|*/%^#:".contains(first) => {
            (Kind::Punctuator, PUNCTUATORS.split(' ').find(|long| text.starts_with(long)).map_or(1, str::len))
        }
        _ => (Kind::Stray, first.len_utf8()),
    }
}

fn quoted_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        match *bytes.get(at)? {
            b'\\' => at += 2,
            b'\n' => return None,
            byte if byte == bytes[0] => return Some(at + 1),
            _ => at += 1,
        }
    }
}
