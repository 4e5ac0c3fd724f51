//! One access by one warp: the segments of global memory that it touches, or its words in the 32 banks.

use std::collections::BTreeMap;

use leptos::html::Div;
use leptos::prelude::*;
use ndlab::session::{AccessProfile, MemorySpace};

use crate::sorting::Arrange;
use crate::widgets::{Drawing, measure, prose};
use crate::wording::counted;

const LANES: usize = 32;
const SEGMENT_BYTES: u64 = 32;
const BANKS: u64 = 32;
const WORD_BYTES: u64 = 4;

/// Pixels for the name of each row.
const LEFT: f64 = 62.0;

pub fn picture(line: u32, access: &AccessProfile) -> AnyView {
    let frame = NodeRef::<Div>::new();
    let (room, is_global) = (measure(frame), access.space == MemorySpace::Global);
    let cost = if is_global {
        counted(access.cost.into(), "segment", "segments")
    } else {
        counted(access.cost.into(), "pass", "passes")
    };
    let verdict = match (access.cost > access.least_cost, is_global) {
        (false, _) => ", which is the least possible".to_owned(),
        (true, true) => format!(", where neighbouring elements would need {}", access.least_cost),
        (true, false) => format!(": lanes want {} different words of one bank", access.cost),
    };
    let caption = format!("Line {line} {} `{}`. The costliest warp needs {cost}{verdict}.", access.verb, access.text);
    let (width, access) = (Memo::new(move |_| room.get().width), access.clone());
    let draw = move || if is_global { segments(&access, width.get()) } else { banks(&access, width.get()) };
    view! {
        <figure class="warp-picture">
            <figcaption>{prose(&caption)}</figcaption>
            <div node_ref=frame>{draw}</div>
        </figure>
    }
    .into_any()
}

fn active(access: &AccessProfile) -> impl Iterator<Item = (usize, u64)> {
    access.offsets.iter().enumerate().filter_map(|(lane, offset)| Some((lane, (*offset)?)))
}

fn colour(access: &AccessProfile) -> &'static str {
    if access.verb == "reads" { "read" } else { "write" }
}

fn segments(access: &AccessProfile, width: f64) -> AnyView {
    let mut touched: Vec<u64> = active(access).map(|(_, offset)| offset / SEGMENT_BYTES).collect();
    touched.arrange();
    touched.dedup();
    let (span, top) = (width - LEFT - 2.0, 62.0);
    let (per_lane, per_segment) = (span / LANES as f64, span / touched.len().max(4) as f64);
    let per_byte = (per_segment - 4.0) / SEGMENT_BYTES as f64;
    let mut drawing = Drawing::default();
    drawing.text("end", (LEFT - 6.0, 10.0), "lanes");
    drawing.text("end", (LEFT - 6.0, top + 10.0), "segments");
    for place in 0..touched.len() {
        drawing.rectangle("segment", (LEFT + place as f64 * per_segment, top), (per_segment - 4.0, 20.0));
    }
    for (lane, offset) in access.offsets.iter().enumerate() {
        let x = LEFT + lane as f64 * per_lane;
        drawing.rectangle(if offset.is_some() { "other" } else { "untouched" }, (x, 1.0), (per_lane - 1.5, 18.0));
        if per_lane >= 16.0 {
            drawing.text("small value", (x + per_lane / 2.0 - 1.0, 10.0), lane);
        }
        let Some(offset) = offset else { continue };
        let place = touched.partition_point(|&segment| segment < offset / SEGMENT_BYTES);
        let (start, length) = (
            LEFT + place as f64 * per_segment + (offset % SEGMENT_BYTES) as f64 * per_byte,
            f64::from(access.element_bytes) * per_byte,
        );
        drawing.curve("edge", (x + per_lane / 2.0, 19.0), (start + length / 2.0, top));
        drawing.rectangle(colour(access), (start, top), ((length - 1.0).max(2.0), 20.0));
    }
    drawing.view("The lanes of a warp, and the bytes that each uses of its segment", (width, top + 22.0))
}

fn banks(access: &AccessProfile, width: f64) -> AnyView {
    let mut words: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
    for (lane, offset) in active(access) {
        for word in offset / WORD_BYTES..(offset + u64::from(access.element_bytes)).div_ceil(WORD_BYTES) {
            words.entry(word).or_default().push(lane);
        }
    }
    let (per_bank, per_pass) = ((width - LEFT - 2.0) / BANKS as f64, (128.0 / f64::from(access.cost)).min(18.0));
    let bottom = 1.0 + f64::from(access.cost) * per_pass;
    let corner = |bank: u64, pass: u32| (LEFT + bank as f64 * per_bank, bottom - f64::from(pass + 1) * per_pass);
    let mut drawing = Drawing::default();
    for bank in 0..BANKS {
        let (x, _) = corner(bank, 0);
        drawing.rectangle("untouched", (x, 1.0), (per_bank - 1.5, bottom - 2.0));
        if per_bank >= 16.0 || bank % 4 == 0 {
            drawing.text("small", (x + per_bank / 2.0 - 1.0, bottom + 9.0), bank);
        }
    }
    drawing.text("end", (LEFT - 6.0, bottom + 9.0), "banks");
    drawing.text("end", (LEFT - 6.0, 9.0), format!("pass {}", access.cost));
    let mut served = [0; BANKS as usize];
    for (word, lanes) in words {
        let pass = &mut served[(word % BANKS) as usize];
        let (x, y) = corner(word % BANKS, *pass);
        drawing.rectangle(
            if *pass < access.least_cost { colour(access) } else { "failed" },
            (x, y),
            (per_bank - 1.5, per_pass - 1.0),
        );
        if per_bank >= 16.0 && per_pass >= 12.0 {
            let label = if let [lane] = lanes[..] { lane.to_string() } else { format!("×{}", lanes.len()) };
            drawing.text("small value", (x + per_bank / 2.0 - 1.0, y + per_pass / 2.0), label);
        }
        *pass += 1;
    }
    drawing.view("The words that a warp wants from each of the 32 banks", (width, bottom + 18.0))
}
