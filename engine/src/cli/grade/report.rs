//! Marks as a table, as JSON and as CSV. File names and messages are students' text, and must stay text.

use std::io::{Result, Write};

use ndlab::session::{Budget, Excerpt, Rejection};
use serde_json::json;

use super::marker::Mark;

pub struct Row<'a> {
    file: &'a str,
    /// Empty for a pass.
    reason: &'a str,
    message: &'a str,
    rejection: Option<&'a Rejection>,
    budgets: &'a [Budget],
}

impl<'a> Row<'a> {
    pub fn new(file: &'a str, mark: &'a Mark) -> Self {
        let failed = |reason, message| Self { file, reason, message, rejection: None, budgets: &[] };
        match mark {
            Mark::Ungraded { reason, message } => failed(reason, message),
            Mark::BrokenLesson(message) => failed("lesson", message),
            Mark::Graded(verdict) => {
                let rejection = verdict.rejection.as_ref();
                let (reason, message) = rejection.map_or(("", ""), |one| (&one.reason, &one.message));
                Self { file, reason, message, rejection, budgets: &verdict.budgets }
            }
        }
    }

    pub fn passed(&self) -> bool {
        self.reason.is_empty()
    }

    fn verdict(&self) -> &'static str {
        if self.passed() { "pass" } else { "fail" }
    }

    fn line(&self) -> Option<u32> {
        Some(self.rejection?.finding.as_ref()?.place?.line)
    }
}

pub fn json(lesson: &str, rows: &[Row]) -> Result<()> {
    let array = |excerpt: &Excerpt| {
        let rows = excerpt.rows.iter().map(|row| row.iter().map(|entry| &entry.text).collect::<Vec<_>>());
        let Excerpt { name, shape, first_row, first_column, .. } = excerpt;
        json!({ "name": name, "shape": shape, "from": [first_row, first_column], "rows": rows.collect::<Vec<_>>() })
    };
    let budget = |budget: &Budget| {
        let side = if budget.is_minimum { "at_least" } else { "at_most" };
        json!({ "measure": budget.measure, "used": budget.used, side: budget.bound })
    };
    let result = |row: &Row| {
        json!({
            "file": row.file,
            "passed": row.passed(),
            "reason": (!row.passed()).then_some(row.reason),
            "message": (!row.passed()).then_some(row.message),
            "line": row.line(),
            "inputs": row.rejection.iter().flat_map(|one| &one.inputs).map(array).collect::<Vec<_>>(),
            "expected": row.rejection.and_then(|one| one.expected.as_ref()).map(array),
            "actual": row.rejection.and_then(|one| one.actual.as_ref()).map(array),
            "budgets": row.budgets.iter().map(budget).collect::<Vec<_>>(),
        })
    };
    let results: Vec<_> = rows.iter().map(result).collect();
    writeln!(std::io::stdout(), "{}", json!({ "version": 1, "lesson": lesson, "results": results }))
}

pub fn csv(rows: &[Row]) -> Result<()> {
    let mut out = csv::Writer::from_writer(std::io::stdout().lock());
    out.write_record(["file", "verdict", "reason", "line", "message"])?;
    for row in rows {
        let line = row.line().map(|line| line.to_string()).unwrap_or_default();
        out.write_record([row.file, row.verdict(), row.reason, &line, row.message].map(inert))?;
    }
    out.flush()
}

/// A spreadsheet takes a cell that starts with one of these signs for a formula. Some split cells at `;` as well.
fn inert(text: &str) -> String {
    let defuse = |part: &str| match part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    one_line(text).split(';').map(defuse).collect::<Vec<_>>().join(";")
}

/// Without control characters, with which a message could forge a row or command a terminal.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A file that is graded alone gets the whole story.
pub fn table(rows: &[Row]) -> Result<()> {
    let mut out = std::io::stdout().lock();
    let width = |text: fn(&Row) -> usize| rows.iter().map(text).max().unwrap_or(0);
    let (files, reasons) = (width(|row| row.file.chars().count()), width(|row| row.reason.len()));
    for row in rows {
        let line = row.line().map(|line| format!("line {line}: ")).unwrap_or_default();
        let text = format!("{}  {:files$}  {:reasons$}  {line}{}", row.verdict(), row.file, row.reason, row.message);
        writeln!(out, "{}", one_line(&text).trim_end())?;
    }
    match rows {
        [row] => story(row).lines().try_for_each(|line| writeln!(out, "{}", one_line(line))),
        _ => writeln!(out, "\n{} of {} passed", rows.iter().filter(|row| row.passed()).count(), rows.len()),
    }
}

fn story(row: &Row) -> String {
    let mut text = String::new();
    if let Some(Rejection { finding, inputs, expected, actual, .. }) = row.rejection {
        text.extend(finding.iter().map(|finding| format!("\n{}\n", finding.rendered.trim_end())));
        if !inputs.is_empty() {
            text += "\nThe smallest input that fails:\n";
        }
        let shown = || inputs.iter().chain(expected).chain(actual);
        let width = shown().flat_map(|one| one.rows.iter().flatten()).map(|entry| entry.text.len()).max().unwrap_or(0);
        for excerpt in shown() {
            text += &format!("  {}\n", excerpt.title());
            for entries in &excerpt.rows {
                let cells =
                    entries.iter().map(|one| format!(" {:>width$}{}", one.text, if one.differs { '*' } else { ' ' }));
                text += &format!("   {}\n", cells.collect::<String>().trim_end());
            }
        }
    }
    if !row.budgets.is_empty() {
        text += "\n";
    }
    for Budget { description, used, bound, is_minimum, .. } in row.budgets {
        text += &format!("  {description}: {used}, at {} {bound}\n", if *is_minimum { "least" } else { "most" });
    }
    text
}
