//! The columns of marks beside the line numbers. To add one, add a row to [`GUTTERS`] and style it in `editor.css`.

use leptos::prelude::*;
use ndlab::session::{LineProfile, Profile};

use super::facade::LineMark;
use crate::state::{Panel, Playground};
use crate::wording::grouped;

pub struct Gutter {
    pub name: &'static str,
    /// Runs again when a signal that it read changes. `None` leaves the marks as they are.
    pub marks: fn(Playground) -> Option<Vec<LineMark>>,
    /// Gets the line, counted from 1.
    pub clicked: fn(Playground, u32),
}

pub const GUTTERS: &[Gutter] = &[
    Gutter {
        name: "breakpoints",
        marks: step_marks,
        clicked: |playground, line| playground.study.toggle_breakpoint(line),
    },
    Gutter { name: "counts", marks: count_marks, clicked: explain_counts },
    Gutter { name: "float64", marks: float64_marks, clicked: explain_float64 },
];

/// Breakpoints, and the line of the debugger's coming step.
fn step_marks(playground: Playground) -> Option<Vec<LineMark>> {
    let (breakpoints, coming) = (playground.study.breakpoints.get(), playground.study.line.get());
    let coming = coming.filter(|_| playground.run.is_current.get());
    let mark =
        |line, text: &str, title: &str, style| LineMark { line, text: text.to_owned(), title: title.to_owned(), style };
    let stops = breakpoints.into_iter().map(|line| mark(line, "", "Breakpoint", "breakpoint"));
    Some(stops.chain(coming.map(|line| mark(line, "", "The coming step", "coming"))).collect())
}

/// Each line's accesses: in the launch being studied, else in the first launch of its kernel.
fn count_marks(playground: Playground) -> Option<Vec<LineMark>> {
    let (study, mut marks) = (playground.study, Vec::<LineMark>::new());
    let profiles = study.profiles.read();
    for profile in profiles.get(&study.moment.get().launch).into_iter().chain(profiles.values()) {
        for line in profile.lines.iter().filter(|line| !line.accesses.is_empty()) {
            if marks.iter().all(|mark| mark.line != line.line) {
                marks.push(count_mark(line, profile));
            }
        }
    }
    // Counts of other text would be on the wrong lines. Those on show move with theirs.
    (playground.run.is_current.get() || marks.is_empty()).then_some(marks)
}

fn count_mark(line: &LineProfile, profile: &Profile) -> LineMark {
    let (counts, scale) = (line.counts, profile.groups as f64 / profile.counted_groups.max(1) as f64);
    let scaled = |count: u64| (count as f64 * scale) as u64;
    let kinds = [
        (counts.global_reads, "global reads"),
        (counts.global_writes, "global writes"),
        (counts.local_reads, "local reads"),
        (counts.local_writes, "local writes"),
        (counts.atomics, "atomics"),
    ];
    let mut parts: Vec<String> = kinds
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, kind)| format!("{} {kind}", grouped(scaled(*count))))
        .collect();
    parts.extend(counts.is_uncoalesced().then(|| "not coalesced".to_owned()));
    parts.extend(
        (counts.bank_conflicts > 0).then(|| format!("{} bank conflicts", grouped(scaled(counts.bank_conflicts)))),
    );
    let about = if profile.counted_groups < profile.groups { "About " } else { "" };
    LineMark {
        line: line.line,
        text: abbreviated(scaled(kinds.iter().map(|(count, _)| count).sum())),
        title: format!("{about}{}. Click for the profile.", parts.join(", ")),
        style: if counts.is_uncoalesced() || counts.bank_conflicts > 0 { "costly" } else { "count" },
    }
}

/// `512`, `65k`, `1.2M`.
fn abbreviated(count: u64) -> String {
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    match units.into_iter().map(|(size, unit)| (count as f64 / size, unit)).find(|(number, _)| *number >= 1.0) {
        Some((number, unit)) => format!("{number:.0$}{unit}", usize::from(number < 9.95)),
        None => count.to_string(),
    }
}

fn explain_counts(playground: Playground, line: u32) {
    let (study, profiles) = (playground.study, playground.study.profiles.get());
    let has_line =
        |launch: &u32| profiles.get(launch).is_some_and(|profile| profile.lines.iter().any(|known| known.line == line));
    let current = study.moment.get().launch;
    if let Some(launch) = [current].into_iter().chain(profiles.keys().copied()).find(has_line) {
        if launch != current {
            study.choose_launch(launch);
        }
        study.profiled_line.set(Some(line));
        playground.layout.show(Panel::Profile);
    }
}

fn float64_marks(playground: Playground) -> Option<Vec<LineMark>> {
    let checker = playground.checker;
    checker.is_current.get().then(|| {
        let cost = playground.float64_cost();
        let title = |line| {
            format!("This line computes in float64. {cost} {}", playground.float64_advice(line)).replace('`', "")
        };
        let style = if playground.devices.emulates_float64() { "emulated" } else { "float64" };
        let mark = |&line| LineMark { line, text: "f64".to_owned(), title: title(line), style };
        checker.analysis.read().float64_lines.iter().map(mark).collect()
    })
}

fn explain_float64(playground: Playground, line: u32) {
    if playground.checker.analysis.read().float64_lines.contains(&line) {
        playground.layout.show(Panel::Findings);
    }
}
