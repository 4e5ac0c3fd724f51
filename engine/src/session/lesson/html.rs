//! Markdown from a stranger, as HTML that runs no script and loads nothing.
//!
//! The writer escapes all text, so only three things need care: raw HTML, links and images.

use pulldown_cmark::{Alignment, CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::{LessonError, picture};
use crate::source::limits;

/// An image is shown only if it is in the file. As the source of an `img`, even SVG can neither run nor fetch.
const IMAGE_PREFIXES: [&str; 4] = ["data:image/png;", "data:image/jpeg;", "data:image/webp;", "data:image/svg+xml;"];

pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub(super) fn render(markdown: &str, first_line: usize) -> Result<String, LessonError> {
    let line_at = |offset: usize| first_line + markdown[..offset].matches('\n').count();
    let mut safe = Vec::new();
    // For each open tag, what ends it in place of its own end.
    let mut endings: Vec<Option<&str>> = Vec::new();
    let mut events = Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter();
    while let Some((event, range)) = events.next() {
        safe.push(match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))) if label.trim() == "picture" => {
                let text = events.by_ref().map_while(|(event, _)| match event {
                    Event::Text(text) => Some(text.into_string()),
                    _ => None,
                });
                let drawn = picture::draw(&text.collect::<String>());
                let misdrawn = |error: LessonError| LessonError::new(line_at(range.start) + error.line, error.message);
                Event::Html(drawn.map_err(misdrawn)?.into())
            }
            Event::Start(_) if endings.len() == limits::LESSON_NESTING => {
                return Err(LessonError::new(line_at(range.start), "the text is nested too deeply"));
            }
            Event::Start(tag) => {
                let (start, ending) = open(tag);
                endings.push(ending);
                start
            }
            Event::End(tag) => match (endings.pop().flatten(), tag) {
                (Some(ending), _) => Event::InlineHtml(ending.into()),
                (None, TagEnd::Heading(level)) => Event::End(TagEnd::Heading(below_title(level))),
                (None, tag) => Event::End(tag),
            },
            Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
            other => other,
        });
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, safe.into_iter());
    Ok(html)
}

fn open(tag: Tag<'_>) -> (Event<'_>, Option<&'static str>) {
    let replaced = |start: String, ending| (Event::InlineHtml(start.into()), Some(ending));
    match tag {
        // A link is followed only on a click, and tells its target nothing.
        Tag::Link { dest_url, .. } if dest_url.starts_with("https://") || dest_url.starts_with("http://") => {
            replaced(format!(r#"<a href="{}" target="_blank" rel="noopener noreferrer">"#, escape(&dest_url)), "</a>")
        }
        Tag::Image { ref dest_url, .. } if IMAGE_PREFIXES.iter().any(|prefix| dest_url.starts_with(prefix)) => {
            (Event::Start(tag), None)
        }
        Tag::Link { .. } | Tag::Image { .. } => replaced(String::new(), ""),
        // The writer aligns with inline styles, which the page's security policy forbids.
        Tag::Table(columns) => (Event::Start(Tag::Table(vec![Alignment::None; columns.len()])), None),
        Tag::HtmlBlock => replaced("<p>".to_owned(), "</p>"),
        Tag::CodeBlock(_) => replaced(r#"<pre tabindex="0"><code>"#.to_owned(), "</code></pre>"),
        Tag::Heading { level, .. } => {
            (Event::Start(Tag::Heading { level: below_title(level), id: None, classes: vec![], attrs: vec![] }), None)
        }
        other => (Event::Start(other), None),
    }
}

/// The page has the first level, and the lesson's title the second.
fn below_title(level: HeadingLevel) -> HeadingLevel {
    if level <= HeadingLevel::H2 { HeadingLevel::H3 } else { HeadingLevel::H4 }
}
