//! Splits a template into its text and its tags.

use std::ops::Range;

use crate::front::c::Text;
use crate::source::{Code, Diagnostic, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Text,
    /// `${...}`.
    Expression,
    /// A line that starts with `%`.
    Control,
    /// `<% ... %>`.
    Code,
    /// `<%! ... %>`, which runs before all else.
    Setup,
    /// `<%def name="...">`.
    Define,
    EndDefine,
}

pub struct Tag {
    pub kind: Kind,
    pub whole: Range<usize>,
    /// The text or the Python within it.
    pub inner: Range<usize>,
}

pub fn scan(template: &Text) -> Result<Vec<Tag>> {
    let text = template.as_str();
    let (mut tags, mut plain, mut at) = (vec![], 0, 0);
    while let Some(first) = text[at..].chars().next() {
        let Some((kind, inner, end)) = tag_at(template, at)? else {
            at += first.len_utf8();
            continue;
        };
        tags.push(Tag { kind: Kind::Text, whole: plain..at, inner: plain..at });
        let start = if kind == Kind::Control { at + text[at..].find('%').unwrap_or(0) } else { at };
        tags.push(Tag { kind, whole: start..if kind == Kind::Control { inner.end } else { end }, inner });
        (plain, at) = (end, end);
    }
    tags.push(Tag { kind: Kind::Text, whole: plain..at, inner: plain..at });
    tags.retain(|tag| tag.kind != Kind::Text || !tag.inner.is_empty());
    Ok(tags)
}

/// The tag that starts here, its inside, and where it ends. What is only dropped is empty text.
fn tag_at(template: &Text, at: usize) -> Result<Option<(Kind, Range<usize>, usize)>> {
    let (text, nothing) = (template.as_str(), at..at);
    let rest = &text[at..];
    if at == 0 || text[..at].ends_with('\n') {
        let start = text.len() - rest.trim_start_matches([' ', '\t']).len();
        let breaks = text[start..].match_indices('\n').map(|(offset, _)| start + offset);
        let line_end = || breaks.into_iter().find(|&end| !text[..end].ends_with('\\')).unwrap_or(text.len());
        match text.as_bytes()[start..] {
            [b'%', b'%', ..] => return Ok(Some((Kind::Text, at..start + 1, start + 2))),
            [first @ b'%', ..] | [first @ b'#', b'#', ..] => {
                let end = line_end();
                let (kind, inner) = if first == b'%' { (Kind::Control, start + 1..end) } else { (Kind::Text, nothing) };
                return Ok(Some((kind, inner, (end + 1).min(text.len()))));
            }
            _ => {}
        }
    }
    let enclosed = |kind: Kind, open: &str, close: &str| {
        let start = at + open.len();
        let length =
            if matches!(kind, Kind::Text) { text[start..].find(close) } else { python_length(&text[start..], close) };
        let unclosed =
            || Diagnostic::error(Code::Syntax, template.span(at..start), format!("this `{open}` has no `{close}`"));
        length.map(|length| (kind, start..start + length, start + length + close.len())).ok_or_else(unclosed)
    };
    Ok(Some(match rest.as_bytes() {
        [b'\\', b'\n', ..] => (Kind::Text, nothing, at + 2),
        [b'$', b'{', ..] => enclosed(Kind::Expression, "${", "}")?,
        _ if rest.starts_with("</%def>") => (Kind::EndDefine, nothing, at + "</%def>".len()),
        _ if !rest.starts_with("<%") => return Ok(None),
        _ if rest.starts_with("<%doc>") => (Kind::Text, nothing, enclosed(Kind::Text, "<%doc>", "</%doc>")?.2),
        _ if rest.starts_with("<%text>") => enclosed(Kind::Text, "<%text>", "</%text>")?,
        _ if rest.starts_with("<%def ") => {
            let (kind, inner, end) = enclosed(Kind::Define, "<%def ", ">")?;
            let quoted = text[inner.clone()].trim_end();
            let open =
                quoted.find(['"', '\'']).filter(|&open| open + 1 < quoted.len() && quoted.ends_with(['"', '\'']));
            let open = open.ok_or_else(|| {
                Diagnostic::error(Code::Syntax, template.span(at..end), "write this as `<%def name=\"f(a, b)\">`")
            })?;
            (kind, inner.start + open + 1..inner.start + quoted.len() - 1, end)
        }
        _ if ["include", "namespace", "inherit", "block", "call", "page"]
            .iter()
            .any(|tag| rest[2..].starts_with(tag)) =>
        {
            return Err(Diagnostic::error(
                Code::Unsupported,
                template.span(at..at + 2),
                "this tag of Mako's is not supported",
            )
            .help("share text with `<%def>`, or with a `Snippet` or a `Module`"));
        }
        [_, _, b'!', ..] => enclosed(Kind::Setup, "<%!", "%>")?,
        _ => enclosed(Kind::Code, "<%", "%>")?,
    }))
}

/// The bytes before the first `close` that is outside Python's strings, comments and braces.
fn python_length(text: &str, close: &str) -> Option<usize> {
    let (bytes, mut at, mut depth) = (text.as_bytes(), 0, 0);
    loop {
        let rest = bytes.get(at..).filter(|rest| !rest.is_empty())?;
        if depth == 0 && rest.starts_with(close.as_bytes()) {
            return Some(at);
        }
        at += match rest[0] {
            b'#' if close == "%>" => text[at..].lines().next().map_or(1, |line| line.find(close).unwrap_or(line.len())),
            quote @ (b'"' | b'\'') => {
                let quotes = if rest.starts_with(&[quote; 3]) { &rest[..3] } else { &rest[..1] };
                let mut end = quotes.len();
                while !rest.get(end..)?.starts_with(quotes) {
                    end += if rest.get(end) == Some(&b'\\') { 2 } else { 1 };
                }
                end + quotes.len()
            }
            byte => {
                depth += i32::from(close == "}") * (i32::from(byte == b'{') - i32::from(byte == b'}'));
                1
            }
        };
    }
}
