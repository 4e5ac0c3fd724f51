//! Files that are saved or downloaded in place of a program. A notebook can even be valid Python, and do nothing.

use crate::source::{Code, Diagnostic, Result, Span};

const AS_PLAIN_TEXT: &str = "copy the code into a text editor, and save it as plain text";

pub fn check(text: &str) -> Result<()> {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let starts = |start: &str| text.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start));
    let (kind, help) = if starts("{\\rtf") {
        ("rich text", AS_PLAIN_TEXT)
    } else if starts("{") && text.contains("\"nbformat\"") && text.contains("\"cells\"") {
        ("a Jupyter notebook", "export it as a .py file, or copy its cells into one")
    } else if starts("<!doctype html") || starts("<html") {
        ("a web page", "download the raw file, or copy the code from the page")
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(Code::Syntax, Span::NONE, format!("this file is {kind}, not Python")).help(help))
}
