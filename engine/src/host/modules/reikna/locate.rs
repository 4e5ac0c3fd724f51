//! Finds where in the document a string was written, so that what is said of its C points there.

use std::rc::Rc;

use crate::front::c::Text;
use crate::host::modules::dpctl;
use crate::host::{Result, Vm};
use crate::source::{Span, limits};

/// A shorter line, such as `}`, could be anywhere.
const DISTINCTIVE_BYTES: usize = 8;

pub fn locate(vm: &mut Vm, string: &Rc<str>) -> Result<Text> {
    let mut text = Text::default();
    if let Some(literal) = vm.literal(string).filter(|literal| !literal.places.is_empty()) {
        let ends = literal.places.iter().skip(1).map(|&(start, _)| start as usize).chain([string.len()]);
        literal
            .places
            .iter()
            .zip(ends)
            .for_each(|(&(start, place), end)| text.push_verbatim(&string[start as usize..end], place));
        return Ok(text);
    }
    let source = dpctl::runtime(vm)?.source();
    Ok(align(string, source.as_ref().map_or("", |source| source.text()), vm.span()))
}

/// Matches a string that the program computed, line by line, with the lines that it was formatted or joined from.
fn align(string: &str, document: &str, fallback: Span) -> Text {
    let offset = |part: &str| (part.as_ptr().addr() - document.as_ptr().addr()) as u32;
    let written: Vec<&str> = document.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let (mut text, mut next, mut budget) = (Text::default(), None, limits::MATCHED_LINES);
    for line in string.split_inclusive('\n') {
        let code = line.trim();
        let follows = next.filter(|&at: &usize| written.get(at).is_some_and(|written| likeness(written, code) > 0));
        let found = follows.or_else(|| {
            budget = budget.checked_sub(if code.len() < DISTINCTIVE_BYTES { usize::MAX } else { written.len() })?;
            let onwards = (0..written.len()).map(|step| (next.unwrap_or(0) + step) % written.len());
            let best = onwards.rev().max_by_key(|&at| likeness(written[at], code))?;
            (likeness(written[best], code) >= DISTINCTIVE_BYTES).then_some(best)
        });
        let Some(at) = found.filter(|_| !code.is_empty()) else {
            text.push_generated(line, fallback);
            continue;
        };
        let (start, whole) =
            (offset(written[at]), Span::new(offset(written[at]), offset(written[at]) + written[at].len() as u32));
        match written[at].find(code) {
            Some(column) => {
                let margin = line.len() - line.trim_start().len();
                text.push_generated(&line[..margin], whole);
                text.push_verbatim(code, start + column as u32);
                text.push_generated(&line[margin + code.len()..], whole);
            }
            None => text.push_generated(line, whole),
        }
        next = Some(at + 1);
    }
    text
}

/// How many bytes of `code` the written line accounts for, if it is that line or a format for it.
fn likeness(written: &str, code: &str) -> usize {
    if written.contains(code) {
        return code.len();
    }
    if !written.contains(['{', '%']) {
        return 0;
    }
    let written = written
        .rsplit_once("\"\"\"")
        .map_or(written, |(before, after)| if after.len() > before.len() { after } else { before });
    let start = written.bytes().zip(code.bytes()).take_while(|(a, b)| a == b).count();
    let end = written.bytes().rev().zip(code.bytes().rev()).take_while(|(a, b)| a == b).count();
    (start + end).min(code.len().saturating_sub(1))
}
