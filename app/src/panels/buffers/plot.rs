//! An array's cells in reading order, as a line.

use std::fmt::Write;

use leptos::html::Div;
use leptos::prelude::*;
use ndlab::session::{Event, Plot, PlotBucket, Request, ValueRange};
use web_sys::MouseEvent;

use super::subject::Subject;
use super::{changed_legend, refusal};
use crate::state::watch;
use crate::widgets::{Size, TextField, measure, pointer_in};
use crate::wording::{grouped, rounded};

const BUCKETS: u32 = 1000;

/// With no more points than this, each gets a dot.
const DOTTED: usize = 64;

/// Margins, in pixels.
const LEFT: f64 = 76.0;
const RIGHT: f64 = 28.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 30.0;

/// Round numbers from `min` to `max`, about `wanted` of them, and no closer than `least_step`.
fn ticks(min: f64, max: f64, wanted: f64, least_step: f64) -> Vec<f64> {
    let rough = (max / wanted - min / wanted).max(least_step);
    let power = 10f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power).find(|step| *step >= rough);
    let step = step.unwrap_or(10.0 * power);
    let first = (min / step).ceil();
    (0..=wanted as u32 + 1).map(|index| (first + f64::from(index)) * step + 0.0).filter(|tick| *tick <= max).collect()
}

/// Maps positions and values to pixels.
struct Frame {
    size: Size,
    first: f64,
    last: f64,
    values: ValueRange,
}

impl Frame {
    fn new(plot: &Plot, size: Size) -> Self {
        let ValueRange { min, max } = plot.range.unwrap_or(ValueRange { min: 0.0, max: 0.0 });
        let margin = if min < max { max / 25.0 - min / 25.0 } else { (max.abs() / 10.0).max(1.0) };
        let values = ValueRange { min: (min - margin).max(f64::MIN), max: (max + margin).min(f64::MAX) };
        let first = plot.start as f64;
        Self { size, first, last: first + (plot.count as f64 - 1.0).max(1.0), values }
    }

    fn x(&self, position: f64) -> f64 {
        LEFT + (position - self.first) / (self.last - self.first) * (self.size.width - LEFT - RIGHT)
    }

    fn y(&self, value: f64) -> f64 {
        // Halved, so that the widest range of floats does not overflow.
        let share = (value / 2.0 - self.values.min / 2.0) / (self.values.max / 2.0 - self.values.min / 2.0);
        self.floor() - share * (self.floor() - TOP)
    }

    fn floor(&self) -> f64 {
        self.size.height - BOTTOM
    }
}

#[component]
pub fn LinePlot(subject: Subject) -> impl IntoView {
    let total = subject.cells_in_plane();
    let (from, to) = (RwSignal::new("0".to_owned()), RwSignal::new((total - 1).to_string()));
    let span = Memo::new(move |_| {
        let read = |text: RwSignal<String>| text.read().trim().replace(['_', ','], "").parse::<u64>().ok();
        let (first, last) = (read(from)?, read(to)?.min(total - 1));
        Some((first, last.checked_sub(first)? + 1))
    });
    let plot = watch(
        move || {
            span.get().map(|(start, count)| Request::Plot { plane: subject.plane(0), start, count, buckets: BUCKETS })
        },
        |event| if let Event::Plot(plot) = event { Some(plot) } else { None },
    );
    let element = NodeRef::<Div>::new();
    let size = measure(element);
    let pointer = RwSignal::new(None::<f64>);
    let pointed = Memo::new(move |_| {
        let (x, plot) = (pointer.get()?, plot.read());
        let plot = plot.as_ref()?.as_ref().ok()?;
        let frame = Frame::new(plot, size.get());
        let placed = plot.buckets.iter().map(|bucket| (frame.x(bucket.start as f64), *bucket));
        placed.min_by(|(left, _), (right, _)| (left - x).abs().total_cmp(&(right - x).abs()))
    });
    let point = move |event: MouseEvent| pointer.set(element.get().map(|element| pointer_in(&element, &event).0));
    let drawing = move || {
        let plot = plot.read();
        Some(draw(plot.as_ref()?.as_ref().ok()?, Some(size.get()).filter(|size| size.width > 0.0)?))
    };
    let cursor = move || pointed.get().map(|(x, _)| format!("M{x:.1} {TOP}V{}", size.get().height - BOTTOM));
    let invalid = Signal::derive(move || span.get().is_none());
    view! {
        {refusal(plot)}
        <div class="chart" node_ref=element on:mousemove=point on:mouseleave=move |_| pointer.set(None)>
            <svg role="img" aria-label=format!("Plot of {}", subject.name())>
                {drawing}
                <path class="cursor" d=cursor />
            </svg>
        </div>
        <div class="bar cell-bar muted">
            "Cells"
            <TextField label="First cell" class="cell-index" numeric=true value=from typed=move |text| from.set(text) invalid />
            "to"
            <TextField label="Last cell" class="cell-index" numeric=true value=to typed=move |text| to.set(text) invalid />
            <span class="spacer"></span>
            {move || pointed.get().map_or_else(changed_legend, |(_, bucket)| readout(subject, bucket))}
        </div>
    }
}

fn readout(subject: Subject, bucket: PlotBucket) -> AnyView {
    let (_, columns) = subject.extent(u64::MAX);
    let index = subject.index_at(columns, bucket.start / columns, bucket.start % columns).unwrap_or_default();
    let name = subject.element_name(&index);
    let text = match bucket.range {
        Some(ValueRange { min, max }) if min == max => format!("{name} = {}", rounded(min)),
        Some(ValueRange { min, max }) => format!("near {name}: {} to {}", rounded(min), rounded(max)),
        None => format!("{name} is not finite"),
    };
    view! { <span class="mono">{text}</span> }.into_any()
}

fn draw(plot: &Plot, size: Size) -> AnyView {
    let frame = Frame::new(plot, size);
    let half_bucket = (size.width - LEFT - RIGHT) / plot.buckets.len().max(DOTTED) as f64 / 2.0;
    let (mut line, mut dots, mut changes) = (String::new(), String::new(), String::new());
    let mut is_joined = false;
    for bucket in &plot.buckets {
        let x = frame.x(bucket.start as f64);
        if let Some(range) = bucket.range {
            let (low, high) = (frame.y(range.min), frame.y(range.max));
            write!(line, "{}{x:.1} {low:.1}V{high:.1}", if is_joined { 'L' } else { 'M' }).ok();
            if plot.buckets.len() <= DOTTED {
                write!(dots, "M{x:.1} {low:.1}h0").ok();
            }
        }
        if bucket.changed {
            write!(changes, "M{:.2} {}h{:.2}", x - half_bucket, frame.floor() + 4.0, 2.0 * half_bucket + 0.2).ok();
        }
        is_joined = bucket.range.is_some();
    }
    view! {
        <g>
            {axes(&frame)}
            <path class="series" d=line />
            <path class="dots" d=dots />
            <path class="changes" d=changes />
        </g>
    }
    .into_any()
}

fn axes(frame: &Frame) -> AnyView {
    let label = |x: f64, y: f64, anchor: &'static str, text: String| {
        view! { <text x=x y=y text-anchor=anchor>{text}</text> }
    };
    let Size { width, height } = frame.size;
    let values = ticks(frame.values.min, frame.values.max, (height / 45.0).max(2.0), f64::MIN_POSITIVE);
    let rules: String =
        values.iter().map(|value| format!("M{LEFT} {:.1}H{}", frame.y(*value), width - RIGHT)).collect();
    let beside = values.iter().map(|value| label(LEFT - 8.0, frame.y(*value) + 4.0, "end", rounded(*value)));
    let positions = ticks(frame.first, frame.last, (width / 100.0).max(2.0), 1.0).into_iter();
    let below = positions.map(|position| label(frame.x(position), height - 8.0, "middle", grouped(position as u64)));
    let labels = beside.chain(below).collect_view();
    view! { <path class="grid" d=rules /> {labels} }.into_any()
}
