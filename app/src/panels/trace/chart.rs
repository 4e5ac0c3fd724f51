//! Work-items against time, cut at barriers, with the sides of a finding lit. A click goes to that step.

use std::ops::Range;

use leptos::html::Div;
use leptos::prelude::*;
use ndlab::session::{Chart, ChartMark, Event, Moment, Probe, Use};

use crate::panels::recorded::{answered, class_of, use_legend};
use crate::sorting::Arrange;
use crate::state::{Study, playground, watch};
use crate::widgets::{Button, Drawing, Point, Size, measure, point_of, prose};
use crate::wording::sentence;

/// Pixels for the work-items' numbers on the left, and for the lines' numbers above.
const LEFT: f64 = 40.0;
const TOP: f64 = 18.0;
const WIDEST_COLUMN: f64 = 110.0;
const HIGHEST_ROW: f64 = 18.0;

fn steps_of(chart: &Chart) -> Range<u32> {
    chart.start.step..chart.start.step + chart.lines.len() as u32 * chart.steps_per_column
}

#[component]
pub fn Legend() -> impl IntoView {
    let study = playground().study;
    let dismiss =
        move || view! { <Button label="Hide the finding" class="link" action=move || study.incident.set(None) /> };
    view! {
        {use_legend(Some("Other work"))}
        <span class="legend"><span class="swatch barrier"></span>"Barrier"</span>
        <span class="spacer"></span>
        {move || study.incident.get().map(|_| dismiss())}
    }
}

#[component]
pub fn Charts() -> impl IntoView {
    let study = playground().study;
    // The moment that was last asked about, which moves only when the steps leave the chart.
    let anchor = RwSignal::new(study.moment.get_untracked());
    let charts = watch(
        move || study.probe(Probe::Charts { moment: anchor.get(), incident: study.incident.get() }),
        |event| if let Event::Charts(charts) = event { Some(charts) } else { None },
    );
    Effect::new(move || {
        let (moment, has_incident) = (study.moment.get(), study.incident.get().is_some());
        let known = anchor.get_untracked();
        let holds =
            |chart: &Chart| has_incident || chart.start.group == moment.group && steps_of(chart).contains(&moment.step);
        let is_drawn = charts.read_untracked().iter().flatten().flatten().any(holds);
        if !is_drawn || (known.launch, known.order) != (moment.launch, moment.order) {
            anchor.set(moment);
        }
    });
    answered(charts, move |charts: &Vec<Chart>| {
        let side = |(chart, mark): (&Chart, &ChartMark)| {
            let (moment, item) = (Moment { step: mark.step, ..chart.start }, mark.item);
            let go = move |_| {
                study.go_to(moment);
                study.item.set(item);
            };
            view! { <button class="link side" on:click=go><span class="mark-number">{mark.side + 1}</span><span>{prose(&sentence(&mark.label))}</span></button> }
        };
        let mut marks: Vec<_> =
            charts.iter().flat_map(|chart| chart.marks.iter().map(move |mark| (chart, mark))).collect();
        marks.arrange_by_key(|(_, mark)| mark.side);
        let is_pair = charts.len() > 1;
        view! {
            <div class="time-charts">{charts.iter().map(|chart| untrack(|| chart_view(study, chart.clone(), is_pair))).collect_view()}</div>
            <div class="sides" role="group" aria-label="Sides of the finding">{marks.into_iter().map(side).collect_view()}</div>
        }
        .into_any()
    })
}

/// Where steps and work-items are, in pixels.
#[derive(Clone, Copy, PartialEq)]
struct Scale {
    first_step: u32,
    per_step: f64,
    per_item: f64,
    items: usize,
}

impl Scale {
    fn new(chart: &Chart, room: Size) -> Scale {
        let (columns, items) = (chart.lines.len().max(1), chart.uses.len() / chart.lines.len().max(1));
        let per_column = ((room.width - LEFT - 12.0) / columns as f64).clamp(0.0, WIDEST_COLUMN);
        let per_item = ((room.height - TOP - 9.0) / items.max(1) as f64).clamp(0.0, HIGHEST_ROW);
        Scale {
            first_step: chart.start.step,
            per_step: per_column / f64::from(chart.steps_per_column),
            per_item,
            items,
        }
    }

    fn corner(self, step: u32, item: usize) -> Point {
        (LEFT + (f64::from(step) - f64::from(self.first_step)) * self.per_step, TOP + item as f64 * self.per_item)
    }

    fn centre(self, step: u32, item: u32) -> Point {
        let (x, y) = self.corner(step, item as usize);
        (x + self.per_step / 2.0, y + self.per_item / 2.0)
    }
}

fn chart_view(study: Study, chart: Chart, is_named: bool) -> AnyView {
    let frame = NodeRef::<Div>::new();
    let (room, start, steps) = (measure(frame), chart.start, steps_of(&chart));
    let caption = is_named.then(|| view! { <p class="legend">{format!("Group {}", chart.group_id)}</p> });
    let chart = StoredValue::new(chart);
    let scale = Memo::new(move |_| Scale::new(&chart.read_value(), room.get()));
    let size = move || (room.get().width, room.get().height);
    let cursor = move || {
        let (moment, scale, mut drawing) = (study.moment.get(), scale.get(), Drawing::default());
        if moment.group == start.group && (steps.start..=steps.end).contains(&moment.step) {
            let width = if moment.step < steps.end { scale.per_step } else { 0.0 };
            drawing.rectangle("now", scale.corner(moment.step, 0), (width, scale.items as f64 * scale.per_item));
        }
        draw_marks(&mut drawing, &chart.read_value().marks, scale);
        drawing.view("The current step, and the sides of the finding", size())
    };
    let go = move |event| {
        let (Some((x, y)), scale) = (point_of(&event), scale.get_untracked()) else { return };
        let step = start.step + ((x - LEFT) / scale.per_step) as u32;
        study.go_to(Moment { step: step.min(steps.end), ..start });
        study.item.set((((y - TOP) / scale.per_item) as usize).min(scale.items.saturating_sub(1)) as u32);
    };
    view! {
        <div class="time-chart">
            {caption}
            <div class="chart" node_ref=frame on:click=go>
                {move || draw(&chart.read_value(), scale.get()).view("Work-items against time", size())}
                {cursor}
            </div>
        </div>
    }
    .into_any()
}

fn draw(chart: &Chart, scale: Scale) -> Drawing {
    let (mut drawing, columns) = (Drawing::default(), chart.lines.len());
    let width = scale.per_step * f64::from(chart.steps_per_column);
    let mut free_from = 0.0;
    for (column, step) in steps_of(chart).step_by(chart.steps_per_column as usize).enumerate() {
        let uses: Vec<Use> = chart.uses.iter().skip(column).step_by(columns).copied().collect();
        let mut item = 0;
        for run in uses.chunk_by(|a, b| a == b && scale.per_item < 6.0) {
            let height = run.len() as f64 * scale.per_item - f64::from(scale.per_item >= 6.0);
            if run[0] != Use::None {
                drawing.rectangle(
                    class_of(run[0]),
                    scale.corner(step, item),
                    (width - f64::from(width > 4.0), height.max(1.0)),
                );
            }
            item += run.len();
        }
        let (middle, label) = (scale.corner(step, 0).0 + width / 2.0, chart.lines[column].to_string());
        if middle >= free_from {
            free_from = middle + 7.0 * label.len() as f64 + 3.0;
            drawing.text("", (middle, TOP - 9.0), label);
        }
    }
    drawing.text("end", (LEFT - 6.0, TOP - 9.0), "line");
    let every = ((22.0 / scale.per_item.max(0.01)) as usize).next_power_of_two();
    for item in (0..scale.items).step_by(every) {
        drawing.text("end", (LEFT - 6.0, scale.corner(0, item).1 + scale.per_item.max(10.0) / 2.0), item);
    }
    for &step in &chart.barriers {
        let (x, bottom) = scale.corner(step, scale.items);
        drawing.line("barrier", (x - 0.5, TOP - 4.0), (x - 0.5, bottom + 4.0));
    }
    drawing
}

fn draw_marks(drawing: &mut Drawing, marks: &[ChartMark], scale: Scale) {
    let mut badges: Vec<Point> = marks.iter().map(|mark| scale.centre(mark.step, mark.item)).collect();
    if let [one, other] = &mut badges[..] {
        // Neighbours in one step would hide each other.
        if (one.0 - other.0).hypot(one.1 - other.1) < 17.0 {
            let apart = if one.0 <= other.0 { 9.0 } else { -9.0 };
            (one.0, other.0) = (one.0 - apart, other.0 + apart);
        }
        drawing.line("conflict", *one, *other);
    }
    for (mark, badge) in marks.iter().zip(badges) {
        drawing.circle("side", badge, 8.0);
        drawing.text("side", badge, mark.side + 1);
    }
}
