//! The devices, with their features and limits, and how to get WebGPU where there is none.

use leptos::prelude::*;
use ndlab::session::{DeviceLimit, DeviceSummary};

use super::filled_or;
use crate::state::playground;
use crate::widgets::{empty, prose};
use crate::wording::grouped;

const WAYS_TO_WEBGPU: &[&str] = &[
    "Use a current version of Chrome, Edge, Firefox or Safari, with hardware acceleration turned on.",
    "In Chrome on Linux, turn on `chrome://flags/#enable-unsafe-webgpu` and `chrome://flags/#enable-vulkan`.",
    "In Firefox on Linux, set `dom.webgpu.enabled` in `about:config`.",
    "Open the page over HTTPS, or from `localhost`.",
];

#[component]
pub fn DeviceList() -> impl IntoView {
    let devices = playground().devices;
    let cards = move || devices.all.get().into_iter().map(|device| view! { <Card device /> }).collect_view();
    let list = move || {
        view! {
            <div class="stack">
                {move || devices.lacks_webgpu().then(GettingWebGpu)}
                <Automatic />
                {cards}
            </div>
        }
        .into_any()
    };
    filled_or(move || !devices.all.read().is_empty(), list, || empty("Looking for devices…", ""))
}

#[component]
fn GettingWebGpu() -> impl IntoView {
    view! {
        <section class="card">
            <h2>"This browser offers no WebGPU"</h2>
            <p>"Everything works on the simulator, only more slowly. To use your GPU:"</p>
            <ul>{WAYS_TO_WEBGPU.iter().map(|way| view! { <li>{prose(way)}</li> }).collect_view()}</ul>
        </section>
    }
}

fn radio(filter: Option<String>) -> AnyView {
    let chosen = playground().devices.chosen;
    let own = filter.clone();
    view! {
        <input
            type="radio"
            name="device"
            prop:checked=move || *chosen.read() == own
            on:change=move |_| chosen.set(filter.clone())
        />
    }
    .into_any()
}

#[component]
fn Automatic() -> impl IntoView {
    view! {
        <div class="card">
            <label>{radio(None)} "Automatic"</label>
            <p class="muted">
                "The best hardware GPU, or else the simulator. A launch that the GPU cannot take moves to the simulator."
            </p>
        </div>
    }
}

#[component]
fn Card(device: DeviceSummary) -> impl IntoView {
    let fact = |name: String, value: String| {
        (!value.is_empty()).then(|| {
            view! {
                <dt>{name}</dt>
                <dd>{value}</dd>
            }
        })
    };
    let purpose = match (device.backend.as_str(), device.kind.as_str()) {
        ("sim", _) => "Needs no GPU, and checks every memory access as it runs.",
        (_, "gpu") => "Runs at full speed. The simulator checks each run afterwards.",
        _ => "The browser's stand-in for a GPU, in software. The simulator checks each run afterwards.",
    };
    let described = [
        ("Vendor", device.vendor),
        ("Driver", device.driver),
        ("Native features", device.features.join(", ")),
        ("Aspects", device.aspects.join(", ")),
    ];
    let described = described.into_iter().map(|(name, value)| fact(name.to_owned(), value));
    let limits = device.limits.into_iter().map(|DeviceLimit { name, value, .. }| fact(name, grouped(value)));
    let facts = described.chain(limits).collect_view();
    view! {
        <div class="card">
            <label>
                {radio(Some(device.filter.clone()))}
                {device.name}
                <span class="tag mono">{device.filter.clone()}</span>
                {device.default.then(|| view! { <span class="tag">"default"</span> })}
            </label>
            <p class="muted">{purpose}</p>
            <details>
                <summary>"Features and limits"</summary>
                <dl class="facts">{facts}</dl>
            </details>
        </div>
    }
}
