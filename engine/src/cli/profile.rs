//! A profile as a table for a terminal.

use std::fmt::Write;

use ndlab::session::{Counts, Profile};

/// A heading of two lines, and the cell; `None` leaves it blank. A column that is all blank is left out.
type Column = ([&'static str; 2], fn(&Counts) -> Option<String>);

const COLUMNS: [Column; 10] = [
    (["global", "reads"], |counts| count(counts.global_reads)),
    (["global", "writes"], |counts| count(counts.global_writes)),
    (["segments", "a request"], |counts| counts.segments_per_request().map(|segments| format!("{segments:.1}"))),
    (["local", "reads"], |counts| count(counts.local_reads)),
    (["local", "writes"], |counts| count(counts.local_writes)),
    (["bank", "conflicts"], |counts| (counts.local_requests > 0).then(|| counts.bank_conflicts.to_string())),
    (["", "atomics"], |counts| count(counts.atomics)),
    (["atomic", "collisions"], |counts| (counts.atomics > 0).then(|| counts.collisions.to_string())),
    (["divergent", "branches"], |counts| count(counts.divergent_branches)),
    (["active", "lanes"], |counts| counts.active_share().map(|share| format!("{:.0}%", 100.0 * share))),
];

fn count(count: u64) -> Option<String> {
    (count > 0).then(|| count.to_string())
}

pub fn table(profile: &Profile) -> String {
    let Profile { kernel, launches, groups, group_size, counted_groups, total, .. } = profile;
    let launched = if *launches == 1 { "1 launch".to_owned() } else { format!("{launches} launches") };
    let shape = format!("{} × {group_size} work-items", groups / launches.max(&1));
    let mut text = format!("profile of `{kernel}`: {launched} of {shape}");
    if counted_groups < groups {
        _ = write!(text, "; only {counted_groups} of {groups} groups were counted");
    }
    let shown = || COLUMNS.iter().filter(|(_, cell)| cell(total).is_some());
    let row = |first: String, counts: &Counts| {
        [first].into_iter().chain(shown().map(|(_, cell)| cell(counts).unwrap_or_default())).collect::<Vec<_>>()
    };
    let heading = |first: &str, level: usize| {
        ([first].into_iter().chain(shown().map(|(title, _)| title[level])).map(str::to_owned).collect(), "")
    };
    let mut rows = vec![heading("", 0), heading("line", 1)];
    rows.extend(profile.lines.iter().map(|line| (row(line.line.to_string(), &line.counts), &*line.text)));
    rows.push((row("total".to_owned(), total), ""));
    let width = |column: usize| rows.iter().map(|(cells, _)| cells[column].len()).max().unwrap_or(0);
    for (cells, source) in &rows {
        let cells = cells.iter().enumerate().map(|(column, cell)| format!("{cell:>0$}  ", width(column)));
        _ = write!(text, "\n{}", (cells.collect::<String>() + source).trim_end());
    }
    if let Some(intensity) = total.operations_per_byte().filter(|_| total.float_operations > 0) {
        let (operations, bytes) = (total.float_operations, total.global_bytes);
        _ = write!(text, "\n{operations} float operations on {bytes} bytes of global memory: {intensity:.2} a byte");
    }
    text
}
