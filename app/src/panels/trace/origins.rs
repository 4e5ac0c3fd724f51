//! The tree of values that a cell came from: inputs at the top, and the result at the foot.

use std::collections::BTreeMap;

use leptos::html::Div;
use leptos::prelude::*;
use ndlab::session::{Origin, TracedAccess, Use};

use super::visit;
use crate::panels::recorded::verb;
use crate::sorting::Arrange;
use crate::state::playground;
use crate::widgets::{Drawing, Point, Size, measure, point_of, prose};
use crate::wording::counted;

/// Pixels around the tree, and for one character of a label.
const MARGIN: f64 = 18.0;
const CHARACTER: f64 = 6.7;

type Label = fn(&TracedAccess) -> String;

/// A level is labelled in the first of these ways that fits.
const LABELS: [Label; 2] = [|access| format!("{} = {}", access.cell, access.value), |access| access.value.clone()];

/// Each origin's level above the inputs, and its place across from 0 to 1.
fn arrange(origins: &[Origin]) -> Vec<(usize, f64)> {
    let (mut places, mut leaves) = (vec![None; origins.len()], 0.0);
    let mut pending = vec![0];
    while let Some(&at) = pending.last() {
        let inputs = || origins[at].inputs.iter().map(|&input| input as usize);
        let before = pending.len();
        pending.extend(inputs().rev().filter(|&input| places[input].is_none()));
        if pending.len() == before {
            let placed = || inputs().filter_map(|input| places[input]);
            let level = placed().map(|(level, _): (usize, f64)| level + 1).max();
            let across = placed().map(|(_, across)| across).sum::<f64>() / inputs().count() as f64;
            if places[at].is_none() {
                leaves += f64::from(level.is_none());
                places[at] = Some(level.map_or((0, leaves - 0.5), |level| (level, across)));
            }
            pending.pop();
        }
    }
    places.into_iter().flatten().map(|(level, across)| (level, across / leaves)).collect()
}

fn locate(places: &[(usize, f64)], room: Size) -> Vec<Point> {
    let rise = ((room.height - 2.0 * MARGIN) / places[0].0.max(1) as f64).min(70.0);
    let point =
        |&(level, across): &(usize, f64)| (MARGIN + across * (room.width - 2.0 * MARGIN), MARGIN + level as f64 * rise);
    places.iter().map(point).collect()
}

fn draw(origins: &[Origin], points: &[Point], room: Size) -> AnyView {
    let mut drawing = Drawing::default();
    for (origin, &point) in origins.iter().zip(points) {
        origin.inputs.iter().for_each(|&input| drawing.curve("edge", points[input as usize], point));
    }
    let mut levels: BTreeMap<u32, Vec<(f64, &Origin)>> = BTreeMap::new();
    for (origin, &(x, y)) in origins.iter().zip(points) {
        levels.entry(y as u32).or_default().push((x, origin));
    }
    for (y, mut level) in levels {
        level.arrange_by(|a, b| a.0.total_cmp(&b.0));
        let gap = level.windows(2).map(|pair| pair[1].0 - pair[0].0).fold(room.width, f64::min);
        let fits = |label: &&Label| {
            level.iter().all(|(_, origin)| label(&origin.access).len() as f64 * CHARACTER + 14.0 < gap)
        };
        let label = LABELS.iter().find(fits);
        for &(x, origin) in &level {
            let (class, y) = (if origin.access.kind == Use::Read { "read" } else { "write" }, f64::from(y));
            match label.map(|label| label(&origin.access)) {
                Some(text) => {
                    let width = text.len() as f64 * CHARACTER + 8.0;
                    let x = x.min(room.width - width / 2.0).max(width / 2.0);
                    drawing.rectangle(class, (x - width / 2.0, y - 7.5), (width, 15.0));
                    drawing.text("value", (x, y), text);
                }
                None => drawing.circle(class, (x, y), (gap / 2.5).clamp(1.5, 4.5)),
            }
        }
    }
    drawing.view(format!("The values that {} came from", origins[0].access.cell), (room.width, room.height))
}

fn describe(origin: &Origin) -> String {
    let (access, inputs) = (&origin.access, origin.inputs.len() as u64 + u64::from(origin.omitted));
    let (cell, value, who, line) = (&access.cell, &access.value, &access.who, access.line);
    if access.kind == Use::Read {
        return format!("`{cell}` = {value}, as the group found it.");
    }
    let omitted =
        if origin.omitted > 0 { format!(", of which {} are not drawn", origin.omitted) } else { String::new() };
    let from = counted(inputs, "value", "values");
    format!("`{cell}` = {value}: {who} {} it on line {line}, from {from}{omitted}.", verb(access.kind))
}

/// There is at least one origin.
pub fn origin_tree(origins: Vec<Origin>) -> AnyView {
    let playground = playground();
    let frame = NodeRef::<Div>::new();
    let (room, places, origins) = (measure(frame), arrange(&origins), StoredValue::new(origins));
    let points = Memo::new(move |_| locate(&places, room.get()));
    let nearest = move |(x, y): Point| {
        let distances = points.get_untracked().into_iter().map(|point| (point.0 - x).hypot(point.1 - y));
        distances
            .enumerate()
            .filter(|(_, distance)| *distance < MARGIN)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(at, _)| at)
    };
    let pointed = RwSignal::new(0);
    let go = move |event| {
        if let Some(access) = point_of(&event).and_then(nearest).map(|at| origins.read_value()[at].access.clone()) {
            visit(playground, &access);
        }
    };
    let ring = move || {
        let mut drawing = Drawing::default();
        if pointed.get() > 0 {
            drawing.circle("picked", points.read()[pointed.get()], 9.0);
        }
        drawing.view("The value described below", (room.get().width, room.get().height))
    };
    view! {
        <figure class="origins">
            <div
                class="chart"
                node_ref=frame
                on:mousemove=move |event| pointed.set(point_of(&event).and_then(nearest).unwrap_or(0))
                on:click=go
            >
                {move || draw(&origins.read_value(), &points.read(), room.get())}
                {ring}
            </div>
            <figcaption>{move || prose(&describe(&origins.read_value()[pointed.get()]))}</figcaption>
        </figure>
    }
    .into_any()
}
