//! What the program drew with pyplot.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use leptos::prelude::*;
use ndlab::session::Figure;

use crate::state::playground;
use crate::widgets::{Button, Icon};

#[component]
pub fn Figures() -> impl IntoView {
    let figures = playground().run.figures;
    let all = move || {
        figures.get().into_iter().zip(1..).map(|(figure, number)| view! { <Drawn figure number /> }).collect_view()
    };
    view! { <div class="stack figures">{all}</div> }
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
