//! Pixels on a canvas: painting them, a legend, the cell under the pointer, and saving them.

use leptos::html::{Canvas, Div};
use leptos::prelude::*;
use leptos::task::spawn_local;
use ndlab::session::{HeatMap, Pointer, ValueRange};
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData, PointerEvent};

use super::colours::Scale;
use crate::browser::files::picture_of;
use crate::state::playground;
use crate::widgets::{Button, Icon, Select, Size, measure, pointer_in};
use crate::wording::rounded;

/// A thin array is stretched to this many pixels, so that it can be seen.
const LEAST_SIDE: f64 = 24.0;

/// The opacity of unchanged cells while the changed ones are picked out.
const FADED: u8 = 40;

pub fn paint(canvas: &HtmlCanvasElement, width: u32, height: u32, rgba: &[u8]) -> Option<()> {
    canvas.set_width(width);
    canvas.set_height(height);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    let image = ImageData::new_with_u8_clamped_array_and_sh(Clamped(rgba), width, height).ok()?;
    context.put_image_data(&image, 0.0, 0.0).ok()
}

/// Cells that are not finite stay clear.
pub fn colour_in(map: &HeatMap, scale: Scale, range: Option<ValueRange>, picks_changes: bool) -> Vec<u8> {
    let mut rgba = vec![0; 4 * map.values.len()];
    let Some(palette) = range.map(|range| scale.palette(range)) else { return rgba };
    for ((pixel, &value), &changed) in rgba.chunks_exact_mut(4).zip(&map.values).zip(&map.changed) {
        if value.is_finite() {
            let [red, green, blue] = palette.colour(value);
            pixel.copy_from_slice(&[red, green, blue, if picks_changes && !changed { FADED } else { u8::MAX }]);
        }
    }
    rgba
}

#[component]
pub fn Legend(scale: RwSignal<Scale>, range: Signal<Option<ValueRange>>) -> impl IntoView {
    let ends = Memo::new(move |_| range.get().map(|range| scale.get().ends(range)));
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
            {move || ends.get().map(|ends| rounded(ends.min))}
            <span class="ramp" role="img" aria-label="to" style:background=move || scale.get().css_gradient()></span>
            {move || ends.get().map(|ends| rounded(ends.max))}
        </span>
    }
}

/// A canvas as large as fits, with square cells.
#[component]
pub fn Raster(
    label: String,
    canvas: NodeRef<Canvas>,
    /// Rows and columns.
    #[prop(into)]
    extent: Signal<(u64, u64)>,
    /// Hears where the pointer is, in columns and rows.
    #[prop(into)]
    pointed: Callback<(Option<Pointer>,)>,
) -> impl IntoView {
    let frame = NodeRef::<Div>::new();
    let room = measure(frame);
    let extent = Memo::new(move |_| (extent.get().0.max(1) as f64, extent.get().1.max(1) as f64));
    let size = Memo::new(move |_| {
        let (rows, columns) = extent.get();
        let cell = ((room.get().width - 2.0) / columns).min((room.get().height - 2.0) / rows);
        Size { width: (cell * columns).max(LEAST_SIDE), height: (cell * rows).max(LEAST_SIDE) }
    });
    let point = move |event: PointerEvent| {
        let Some(canvas) = canvas.get_untracked() else { return };
        let ((x, y), Size { width, height }, (rows, columns)) = (pointer_in(&canvas, &event), size.get(), extent.get());
        let along = |share: f64, cells: f64| (share * cells).clamp(0.0, cells - 0.001);
        let (x, y) = (along(x / width, columns), along(y / height, rows));
        pointed.run((Some(Pointer { x, y, pressed: event.buttons() != 0 }),));
    };
    view! {
        <div class="chart raster" node_ref=frame>
            <canvas
                role="img"
                aria-label=label
                node_ref=canvas
                style:width=move || format!("{}px", size.get().width)
                style:height=move || format!("{}px", size.get().height)
                on:pointermove=point
                on:pointerdown=point
                on:pointerup=point
                on:pointerleave=move |_| pointed.run((None,))
            ></canvas>
        </div>
    }
}

#[component]
pub fn SavePicture(stem: String, canvas: NodeRef<Canvas>) -> impl IntoView {
    let playground = playground();
    let save = move || {
        let (Some(canvas), name) = (canvas.get_untracked(), format!("{stem}.png")) else { return };
        spawn_local(async move {
            match picture_of(&canvas).await {
                Ok(png) => playground.download(&name, &png),
                Err(reason) => playground.notices.error(format!("{name} could not be made: {reason}")),
            }
        });
    };
    view! { <Button label=".png" glyph=Icon::Download class="quiet" title="Download this picture" action=save /> }
}
