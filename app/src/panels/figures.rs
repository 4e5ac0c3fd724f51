//! What the program drew with pyplot.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use leptos::prelude::*;
use ndlab::session::Figure;

use super::filled_or;
use crate::state::playground;
use crate::widgets::{Button, Icon, empty};

#[component]
pub fn Figures() -> impl IntoView {
    let figures = playground().run.figures;
    let all = move || {
        figures.get().into_iter().zip(1..).map(|(figure, number)| view! { <Drawn figure number /> }).collect_view()
    };
    filled_or(
        move || !figures.read().is_empty(),
        move || view! { <div class="stack">{all}</div> }.into_any(),
        || empty("No figures", "Draw with `plt.plot`, `plt.imshow` or `plt.hist` from `matplotlib.pyplot`."),
    )
}

#[component]
fn Drawn(figure: Figure, number: u32) -> impl IntoView {
    let playground = playground();
    let source = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(&figure.png));
    let png = figure.png;
    let download = move || playground.download(&format!("figure-{number}.png"), &png);
    view! {
        <figure class="figure">
            <img src=source alt=figure.description />
            <Button label="PNG" glyph=Icon::Download class="quiet" title="Download this figure" action=download />
        </figure>
    }
}
