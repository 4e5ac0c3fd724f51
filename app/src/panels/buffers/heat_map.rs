//! An array as pixels: a plane through a colour scale, or three or four channels as a picture.

use leptos::html::Canvas;
use leptos::prelude::*;
use ndlab::session::{Event, Pointer, Region, Request};

use super::refusal;
use super::subject::Subject;
use crate::panels::colours::Scale;
use crate::panels::raster::{Legend, Raster, SavePicture, colour_in, paint};
use crate::state::{Rendition, playground, watch};
use crate::wording::rounded;

/// The most pixels asked for along a side. It does not follow the pane, so resizing asks for nothing.
const RESOLUTION: u32 = 768;

/// The row and column under the pointer.
fn cell_under(pointer: Option<Pointer>) -> Option<(u64, u64)> {
    pointer.map(|pointer| (pointer.y as u64, pointer.x as u64))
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
        paint(&canvas, map.width, map.height, &colour_in(map, scale.get(), map.range, picks_changes.get()))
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
    let inspect = move |_| {
        if let Some(index) = pointed.get().and_then(|(row, column)| subject.index_at(wrap, row, column)) {
            subject.select(index);
            selection.rendition.set(Some(Rendition::Table));
        }
    };
    let range = Signal::derive(move || map.read().as_ref()?.as_ref().ok()?.range);
    view! {
        {refusal(map)}
        <Raster
            label=format!("Heat map of {}", subject.name())
            canvas
            extent=(rows, columns)
            pointed=move |pointer| pointed.set(cell_under(pointer))
            on:dblclick=inspect
        />
        <div class="bar readout">
            <Legend scale range />
            <label class="legend">
                <input type="checkbox" bind:checked=picks_changes />
                "Pick out changes"
            </label>
            <span class="mono spacer">{readout}</span>
            <SavePicture stem=subject.name() canvas />
        </div>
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
        <Raster
            label=format!("Picture of {}", subject.name())
            canvas
            extent=(rows, columns)
            pointed=move |pointer| pointed.set(cell_under(pointer))
        />
        <div class="bar readout">
            <span class="legend">"The last axis is red, green and blue: floats from 0 to 1, integers to 255."</span>
            <span class="mono spacer">{readout}</span>
            <SavePicture stem=subject.name() canvas />
        </div>
    }
}
