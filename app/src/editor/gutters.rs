//! The columns of marks beside the line numbers. To add one, add a row to [`GUTTERS`] and style it in `editor.css`.

use leptos::prelude::*;

use super::facade::LineMark;
use crate::state::{Panel, Playground};

pub struct Gutter {
    pub name: &'static str,
    /// Runs again when a signal that it read changes. `None` leaves the marks as they are.
    pub marks: fn(Playground) -> Option<Vec<LineMark>>,
    /// Gets the line, counted from 1.
    pub clicked: fn(Playground, u32),
}

pub const GUTTERS: &[Gutter] = &[Gutter { name: "float64", marks: float64_marks, clicked: explain_float64 }];

fn float64_marks(playground: Playground) -> Option<Vec<LineMark>> {
    let checker = playground.checker;
    checker.is_current.get().then(|| {
        let title = format!("This line computes in float64. {}", playground.float64_advice().replace('`', ""));
        let style = if playground.devices.emulates_float64() { "emulated" } else { "float64" };
        let mark = |&line| LineMark { line, text: "f64".to_owned(), title: title.clone(), style };
        checker.analysis.read().float64_lines.iter().map(mark).collect()
    })
}

fn explain_float64(playground: Playground, line: u32) {
    if playground.checker.analysis.read().float64_lines.contains(&line) {
        playground.layout.show(Panel::Findings);
    }
}
