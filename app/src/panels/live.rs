//! A live function's frames, with its sliders.

use leptos::html::Canvas;
use leptos::prelude::*;
use ndlab::session::{FrameImage, Slider};

use super::colours::Scale;
use super::raster::{Legend, Raster, SavePicture, colour_in, paint};
use crate::browser::number_in;
use crate::state::playground;
use crate::widgets::{Button, Icon, icon};
use crate::wording::rounded;

/// The positions of a slider that takes floats.
const SLIDER_STEPS: f64 = 1000.0;

#[component]
pub fn LiveView() -> impl IntoView {
    let playground = playground();
    let live = playground.live;
    Effect::new(move || {
        live.is_watched.set(true);
        playground.wake_live();
    });
    on_cleanup(move || live.is_watched.set(false));

    let function = Memo::new(move |_| live.function.get());
    let range = Memo::new(move |_| match &live.frame.read().as_ref()?.image {
        FrameImage::Values(map) => function.read().as_ref()?.range.or(map.range),
        FrameImage::Colours(_) => None,
    });
    let (canvas, scale) = (NodeRef::<Canvas>::new(), RwSignal::new(Scale::Viridis));
    Effect::new(move |_| match &live.frame.read().as_ref()?.image {
        FrameImage::Values(map) => {
            paint(&canvas.get()?, map.width, map.height, &colour_in(map, scale.get(), range.get(), false))
        }
        FrameImage::Colours(picture) => paint(&canvas.get()?, picture.width, picture.height, &picture.rgba),
    });
    let extent = Signal::derive(move || live.frame.read().as_ref().map_or((2, 3), |frame| (frame.rows, frame.columns)));
    let has_scale = Memo::new(move |_| range.read().is_some());
    let sliders = move || {
        let sliders = function.get().into_iter().flat_map(|function| function.sliders);
        sliders.enumerate().map(|(index, slider)| view! { <Control index slider /> }).collect_view()
    };
    let rate = move || live.frames_per_second.get().map(|rate| format!("{rate:.0} frames a second"));
    view! {
        <div class="bar">
            <PlayButton />
            <Button label="Step" class="quiet" disabled=live.is_playing action=move || playground.step_live() />
            <span class="legend spacer frame-rate">{rate}</span>
            {move || has_scale.get().then(|| view! { <Legend scale range=range.into() /> })}
            <SavePicture stem="frame".to_owned() canvas />
        </div>
        <Raster
            label="The latest frame".to_owned()
            canvas
            extent
            pointed=move |pointer| live.pointer.set_value(pointer)
            class:takes-pointer=move || function.read().as_ref().is_some_and(|function| function.takes_pointer)
        />
        <div class="sliders">{sliders}</div>
    }
}

#[component]
fn PlayButton() -> impl IntoView {
    let playground = playground();
    let is_playing = playground.live.is_playing;
    view! {
        <button type="button" class="play" on:click=move |_| playground.play(!is_playing.get_untracked())>
            {move || icon(if is_playing.get() { Icon::Pause } else { Icon::Play })}
            {move || if is_playing.get() { "Pause" } else { "Play" }}
        </button>
    }
}

#[component]
fn Control(index: usize, slider: Slider) -> impl IntoView {
    let values = playground().live.values;
    let value = move || values.read().get(index).copied().unwrap_or_default();
    let slide = move |event| {
        if let (Some(value), Some(chosen)) = (values.write().get_mut(index), number_in(&event_target_value(&event))) {
            *value = chosen;
        }
    };
    let step = if slider.whole { 1.0 } else { (slider.range.max - slider.range.min) / SLIDER_STEPS };
    view! {
        <label class="mono">
            {slider.name}
            <input type="range" min=slider.range.min max=slider.range.max step=step prop:value=value on:input=slide />
            <span class="muted" aria-hidden="true">{move || rounded(value())}</span>
        </label>
    }
}
