//! An array as pixels: a plane through a colour scale, or three or four channels as a picture.

use leptos::html::{Canvas, Div};
use leptos::prelude::*;
use leptos::task::spawn_local;
use ndlab::session::{Event, HeatMap, Region, Request};
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData, MouseEvent};

use super::colours::Scale;
use super::refusal;
use super::subject::Subject;
use crate::browser::files::picture_of;
use crate::state::{Rendition, playground, watch};
use crate::widgets::{Button, Icon, Select, Size, measure, pointer_in};
use crate::wording::rounded;

/// The most pixels asked for along a side. It does not follow the pane, so resizing asks for nothing.
const RESOLUTION: u32 = 768;

/// A thin array is stretched to this many pixels, so that it can be seen.
const LEAST_SIDE: f64 = 24.0;

/// The opacity of unchanged cells while the changed ones are picked out.
const FADED: u8 = 40;

fn paint(canvas: &HtmlCanvasElement, width: u32, height: u32, rgba: &[u8]) -> Option<()> {
    canvas.set_width(width);
    canvas.set_height(height);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    let image = ImageData::new_with_u8_clamped_array_and_sh(Clamped(rgba), width, height).ok()?;
    context.put_image_data(&image, 0.0, 0.0).ok()
}

fn colour_in(map: &HeatMap, scale: Scale, picks_changes: bool) -> Vec<u8> {
    let ends = map.range.map(|range| scale.ends(range));
    let pixel = |(&value, &changed): (&f64, &bool)| match ends.filter(|_| value.is_finite()) {
        Some(ends) => {
            let [red, green, blue] = scale.colour(value, ends);
            [red, green, blue, if picks_changes && !changed { FADED } else { u8::MAX }]
        }
        None => [0; 4],
    };
    map.values.iter().zip(&map.changed).flat_map(pixel).collect()
}

#[component]
pub fn HeatMapView(subject: Subject) -> impl IntoView {
    let selection = playground().selection;
    let wrap = subject.cells_in_plane().isqrt().next_power_of_two();
    let (rows, columns) = subject.extent(wrap);
    let map = watch(
        move || {
            Some(Request::HeatMap {
                plane: subject.plane(wrap),
                region: Region::ALL,
                width: RESOLUTION,
                height: RESOLUTION,
            })
        },
        |event| if let Event::HeatMap(map) = event { Some(map) } else { None },
    );
    let (scale, picks_changes) = (RwSignal::new(Scale::Viridis), RwSignal::new(false));
    let canvas = NodeRef::<Canvas>::new();
    Effect::new(move |_| {
        let (canvas, map) = (canvas.get()?, map.read());
        let map = map.as_ref()?.as_ref().ok()?;
        paint(&canvas, map.width, map.height, &colour_in(map, scale.get(), picks_changes.get()))
    });

    let pointed = RwSignal::new(None::<(u64, u64)>);
    let readout = move || {
        let ((row, column), map) = (pointed.get()?, map.read());
        let map = map.as_ref()?.as_ref().ok()?;
        let (width, height) = (u64::from(map.width), u64::from(map.height));
        let value = map.values.get((row * height / rows * width + column * width / columns) as usize)?;
        let sign = if (height, width) == (rows, columns) { "=" } else { "≈" };
        Some(format!("{} {sign} {}", subject.element_name(&subject.index_at(wrap, row, column)?), rounded(*value)))
    };
    let inspect = move || {
        if let Some(index) = pointed.get().and_then(|(row, column)| subject.index_at(wrap, row, column)) {
            subject.select(index);
            selection.rendition.set(Some(Rendition::Table));
        }
    };
    let ends = Signal::derive(move || {
        let range = map.read().as_ref()?.as_ref().ok()?.range?;
        let ends = scale.get().ends(range);
        Some((rounded(ends.min), rounded(ends.max)))
    });
    view! {
        {refusal(map)}
        <Raster label=format!("Heat map of {}", subject.name()) canvas rows columns pointed clicked=inspect />
        <div class="bar readout">
            <Legend scale ends />
            <label class="legend">
                <input type="checkbox" bind:checked=picks_changes />
                "Pick out changes"
            </label>
            <span class="mono spacer">{readout}</span>
            <SavePicture subject canvas />
        </div>
    }
}

#[component]
fn Legend(scale: RwSignal<Scale>, ends: Signal<Option<(String, String)>>) -> impl IntoView {
    let options = Scale::ALL.map(|(_, name)| (name.to_owned(), name.to_owned())).to_vec();
    let value = Signal::derive(move || {
        Scale::ALL.into_iter().filter(|(other, _)| *other == scale.get()).map(|(_, name)| name).collect::<String>()
    });
    let chosen = move |wanted: String| {
        if let Some((named, _)) = Scale::ALL.into_iter().find(|(_, name)| *name == wanted) {
            scale.set(named);
        }
    };
    view! {
        <Select label="Colour scale" options value chosen />
        <span class="colour-legend mono">
            {move || ends.get().map(|(least, _)| least)}
            <span class="ramp" role="img" aria-label="to" style:background=move || scale.get().css_gradient()></span>
            {move || ends.get().map(|(_, greatest)| greatest)}
        </span>
    }
}

#[component]
pub fn PictureView(subject: Subject) -> impl IntoView {
    let picture = watch(
        move || Some(Request::Picture { array: subject.name(), width: 2 * RESOLUTION, height: 2 * RESOLUTION }),
        |event| if let Event::Picture(picture) = event { Some(picture) } else { None },
    );
    let canvas = NodeRef::<Canvas>::new();
    Effect::new(move |_| {
        let (canvas, picture) = (canvas.get()?, picture.read());
        let picture = picture.as_ref()?.as_ref().ok()?;
        paint(&canvas, picture.width, picture.height, &picture.rgba)
    });
    let shape = subject.shape();
    let (rows, columns) = (shape.first().copied().unwrap_or(1), shape.get(1).copied().unwrap_or(1));
    let pointed = RwSignal::new(None::<(u64, u64)>);
    let readout = move || pointed.get().map(|(row, column)| subject.element_name(&[row, column]));
    view! {
        {refusal(picture)}
        <Raster label=format!("Picture of {}", subject.name()) canvas rows columns pointed clicked=|| () />
        <div class="bar readout">
            <span class="legend">"The last axis is red, green and blue: floats from 0 to 1, integers to 255."</span>
            <span class="mono spacer">{readout}</span>
            <SavePicture subject canvas />
        </div>
    }
}

/// A canvas as large as fits, with square cells.
#[component]
fn Raster(
    label: String,
    canvas: NodeRef<Canvas>,
    rows: u64,
    columns: u64,
    /// The row and column under the pointer.
    pointed: RwSignal<Option<(u64, u64)>>,
    #[prop(into)] clicked: Callback<()>,
) -> impl IntoView {
    let frame = NodeRef::<Div>::new();
    let room = measure(frame);
    let size = Memo::new(move |_| {
        let cell = ((room.get().width - 2.0) / columns as f64).min((room.get().height - 2.0) / rows as f64);
        Size { width: (cell * columns as f64).max(LEAST_SIDE), height: (cell * rows as f64).max(LEAST_SIDE) }
    });
    let point = move |event: &MouseEvent| {
        let Some(canvas) = canvas.get_untracked() else { return };
        let ((x, y), Size { width, height }) = (pointer_in(&canvas, event), size.get());
        let along = |share: f64, cells: u64| ((share * cells as f64) as u64).min(cells - 1);
        pointed.set(Some((along(y / height, rows), along(x / width, columns))));
    };
    view! {
        <div class="chart raster" node_ref=frame>
            <canvas
                role="img"
                aria-label=label
                node_ref=canvas
                style:width=move || format!("{}px", size.get().width)
                style:height=move || format!("{}px", size.get().height)
                on:mousemove=move |event| point(&event)
                on:mouseleave=move |_| pointed.set(None)
                on:dblclick=move |_| clicked.run(())
            ></canvas>
        </div>
    }
}

#[component]
fn SavePicture(subject: Subject, canvas: NodeRef<Canvas>) -> impl IntoView {
    let playground = playground();
    let save = move || {
        let (Some(canvas), name) = (canvas.get_untracked(), format!("{}.png", subject.name())) else { return };
        spawn_local(async move {
            match picture_of(&canvas).await {
                Ok(png) => playground.download(&name, &png),
                Err(reason) => playground.notices.error(format!("{name} could not be made: {reason}")),
            }
        });
    };
    view! { <Button label=".png" glyph=Icon::Download class="quiet" title="Download this picture" action=save /> }
}
