//! Cuts a failing kernel down, so that a person can see why it fails.

use std::ops::Range;

/// Each try may compile the kernel for a GPU.
const MOST_TRIES: usize = 400;

pub(super) fn shrink(mut text: String, still_fails: impl Fn(&str) -> bool) -> String {
    let mut tries = MOST_TRIES;
    for variants in [without_a_statement, with_a_simpler_term, without_a_statement] {
        let mut next = 0;
        while let Some(variant) = variants(&text).into_iter().nth(next).filter(|_| tries > 0) {
            tries -= 1;
            if still_fails(&variant) {
                text = variant;
            } else {
                next += 1;
            }
        }
    }
    text
}

/// The last statement goes first, since earlier ones define what it uses.
fn without_a_statement(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let indent = |line: &str| line.len() - line.trim_start().len();
    let without = |first: usize| {
        let rest = lines[first + 1..].iter().skip_while(|line| indent(line) > indent(lines[first]));
        lines[..first].iter().chain(rest).copied().collect()
    };
    (1..lines.len()).rev().map(without).collect()
}

/// Replaces a bracketed term, with the name before it, by `i` or by the first term within it.
fn with_a_simpler_term(text: &str) -> Vec<String> {
    let (mut terms, mut starts): (Vec<Range<usize>>, _) = (vec![], vec![]);
    for (at, letter) in text.char_indices().skip_while(|&(_, letter)| letter != '\n') {
        match letter {
            '(' | '[' => {
                starts.push(text[..at].trim_end_matches(|c: char| c.is_alphanumeric() || "._".contains(c)).len())
            }
            ')' | ']' => terms.push(starts.pop().unwrap()..at + 1),
            _ => {}
        }
    }
    terms.sort_by_key(|term| term.start);
    let simpler = |(index, term): (usize, &Range<usize>)| {
        let inner = terms.get(index + 1).filter(|inner| inner.end < term.end).map(|inner| &text[inner.clone()]);
        let (before, after) = (&text[..term.start], &text[term.end..]);
        ["i"].into_iter().chain(inner).map(move |middle| format!("{before}{middle}{after}"))
    };
    terms.iter().enumerate().flat_map(simpler).collect()
}

#[test]
fn only_what_fails_is_left() {
    let text = "def k(a):\n    x = 1\n    if x:\n        y = 2\n    a[0] = int8(abs(bad(x + 1)) + max(x, 2))\n";
    assert_eq!(shrink(text.to_owned(), |text| text.contains("bad(")), "def k(a):\n    i = bad(x + 1)\n");
}
