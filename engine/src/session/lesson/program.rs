//! The starter and the solution, written as one listing: `-` marks the starter's own lines and `+` the solution's.

use super::Spelling;
use super::html::escape;
use super::outline::Listing;

/// Unchanged lines that are shown on each side of a change.
const CONTEXT: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Both,
    Starter,
    Solution,
}

pub(super) struct Program<'a>(Vec<(Owner, &'a str)>);

impl<'a> Program<'a> {
    pub fn of(listings: &'a [Listing], spelling: Spelling) -> Self {
        let mut lines = Vec::new();
        for listing in listings.iter().filter(|listing| listing.spelling.is_none_or(|own| own == spelling)) {
            if !lines.is_empty() {
                lines.extend([(Owner::Both, ""); 2]);
            }
            lines.extend(listing.text.lines().map(|line| match line.split_at_checked(1) {
                Some(("-", rest)) => (Owner::Starter, rest),
                Some(("+", rest)) => (Owner::Solution, rest),
                _ => (Owner::Both, line),
            }));
        }
        Self(lines)
    }

    pub fn starter(&self) -> String {
        self.without(Owner::Solution)
    }

    pub fn solution(&self) -> Option<String> {
        self.0.iter().any(|&(owner, _)| owner == Owner::Solution).then(|| self.without(Owner::Starter))
    }

    fn without(&self, other: Owner) -> String {
        self.0.iter().filter(|(owner, _)| *owner != other).flat_map(|&(_, line)| [line, "\n"]).collect()
    }

    pub fn changes_html(&self) -> String {
        let is_near_change = |index: usize| {
            let near = index.saturating_sub(CONTEXT)..self.0.len().min(index + CONTEXT + 1);
            let is_blank = self.0[index] == (Owner::Both, "");
            !is_blank && self.0[near].iter().any(|&(owner, _)| owner != Owner::Both)
        };
        let mut html = String::from(r#"<pre class="changes" tabindex="0"><code>"#);
        let mut previous = None;
        for (index, &(owner, line)) in self.0.iter().enumerate().filter(|&(index, _)| is_near_change(index)) {
            if previous.replace(index).is_some_and(|previous| previous + 1 < index) {
                html.push_str("<span>⋯\n</span>");
            }
            let tag = match owner {
                Owner::Both => "span",
                Owner::Starter => "del",
                Owner::Solution => "ins",
            };
            html.push_str(&format!("<{tag}>{}\n</{tag}>", escape(line)));
        }
        html + "</code></pre>"
    }
}
