//! A picture of the form's groups and work-items. Pointing at one names it.

use leptos::html::Div;
use leptos::prelude::*;
use ndlab::session::Dialect;
use web_sys::MouseEvent;

use super::field;
use super::tiling::{Pair, Tiling};
use crate::widgets::{Size, measure, pointer_in};
use crate::wording::{counted, grouped, joined, shape};

/// Work-items closer than this many pixels are not drawn one by one.
const LEAST_PITCH: f64 = 3.0;

const ORIGIN: Pair = Pair { across: 0, down: 0 };

fn rectangle((x, y): (f64, f64), Size { width, height }: Size) -> String {
    format!("M{x:.1} {y:.1}h{width:.1}v{height:.1}h-{width:.1}z")
}

fn item_square(tiling: &Tiling, group: Pair, item: Pair) -> String {
    let ((x, y), inset) = (tiling.corner(group, item), tiling.pitch * 0.15);
    let side = (tiling.pitch - 2.0 * inset).max(2.0);
    rectangle((x + inset, y + inset), Size { width: side, height: side })
}

fn items_path(tiling: &Tiling, spare: bool) -> String {
    if tiling.pitch < LEAST_PITCH {
        return String::new();
    }
    let all = tiling.groups().flat_map(|group| tiling.items().map(move |item| (group, item)));
    let wanted = all.filter(|(group, item)| tiling.ids(*group, *item).is_some_and(|ids| ids.is_spare == spare));
    wanted.map(|(group, item)| item_square(tiling, group, item)).collect()
}

/// Between the dialect's order of axes and the picture's. CUDA's x runs across, and so does SYCL's last axis.
fn reordered(mut sizes: Vec<u64>, is_cuda: bool) -> Vec<u64> {
    if !is_cuda {
        sizes.reverse();
    }
    sizes
}

#[component]
pub fn NdRange() -> impl IntoView {
    let sizes = field(|draft| draft.read_sizes().ok());
    let is_cuda = field(|draft| draft.dialect == Dialect::Cuda);
    let element = NodeRef::<Div>::new();
    let room = measure(element);
    let tiling = Memo::new(move |_| {
        let (global, local) = sizes.get()?;
        let local = local.unwrap_or_else(|| global.clone());
        Tiling::new(reordered(global, is_cuda.get()), reordered(local, is_cuda.get()), room.get())
    });
    let path = move |draw: fn(&Tiling) -> String| Signal::derive(move || tiling.read().as_ref().map(draw));
    let groups = path(|tiling| {
        tiling.groups().map(|group| rectangle(tiling.corner(group, ORIGIN), tiling.group_size())).collect()
    });

    let pointer = RwSignal::new(None::<(f64, f64)>);
    let pointed = Memo::new(move |_| {
        let ((x, y), tiling) = (pointer.get()?, tiling.get()?);
        let (group, item) = tiling.at(x, y)?;
        let ids = tiling.ids(group, item)?;
        let [group_id, local, global] =
            [ids.group, ids.local, ids.global].map(|id| format!("({})", joined(&reordered(id, is_cuda.get()), ", ")));
        let text = if is_cuda.get() {
            format!("blockIdx {group_id}, threadIdx {local}, grid {global}")
        } else {
            format!("group {group_id}, local id {local}, global id {global}")
        };
        Some((item_square(&tiling, group, item), text))
    });
    let point = move |event: MouseEvent| pointer.set(element.get().map(|element| pointer_in(&element, &event)));
    let summary = move || {
        let drawn = tiling.read().as_ref().map_or(0, |tiling| tiling.groups().count() as u64);
        sizes.get().map(|(global, local)| describe(&global, local.as_deref(), is_cuda.get(), drawn))
    };
    view! {
        <figure class="ndrange">
            <div class="chart" node_ref=element on:mousemove=point on:mouseleave=move |_| pointer.set(None)>
                <svg aria-hidden="true">
                    <path class="groups" d=groups />
                    <path class="items" d=path(|tiling| items_path(tiling, false)) />
                    <path class="spare" d=path(|tiling| items_path(tiling, true)) />
                    <path class="pointed" d=move || pointed.get().map(|(square, _)| square) />
                </svg>
            </div>
            <figcaption>{move || pointed.get().map(|(_, text)| text).or_else(summary)}</figcaption>
        </figure>
    }
}

fn describe(global: &[u64], local: Option<&[u64]>, is_cuda: bool, drawn: u64) -> String {
    let (group, groups, items) =
        if is_cuda { ("block", "blocks", "threads") } else { ("group", "groups", "work-items") };
    let product = |sizes: &[u64]| sizes.iter().fold(1u64, |product, size| product.saturating_mul(*size));
    let Some(local) = local else {
        return format!("{} {items}, in {groups} of a size that ndlab chooses.", grouped(product(global)));
    };
    let counts: Vec<u64> = global.iter().zip(local).map(|(global, local)| global.div_ceil(*local)).collect();
    let noun = if product(&counts) == 1 { group } else { groups };
    let mut text = format!("{} {noun} of {} {items}.", shape(&counts), shape(local));
    match product(&counts).saturating_mul(product(local)) - product(global) {
        0 => {}
        spare if is_cuda => text += &format!(" Rounding up adds {}.", counted(spare, "thread", "threads")),
        _ => text += " The local size must divide the global size.",
    }
    if (1..product(&counts)).contains(&drawn) {
        text += &format!(" {} drawn.", counted(drawn, "is", "are"));
    }
    text
}
