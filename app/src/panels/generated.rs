//! The code that ndlab made of a kernel.

use leptos::prelude::*;
use ndlab::session::{Event, Request, Target};

use super::filled_or;
use crate::editor::{CodeViewer, Language};
use crate::sorting::Arrange;
use crate::state::{playground, watch};
use crate::widgets::{CopyButton, Select, empty, segments};

#[component]
pub fn Generated() -> impl IntoView {
    let launches = playground().run.launches;
    filled_or(
        move || !launches.read().is_empty(),
        || Listing().into_any(),
        || empty("No kernel has been launched", "A kernel is compiled at its first launch, for its arguments' types."),
    )
}

#[component]
fn Listing() -> impl IntoView {
    let launches = playground().run.launches;
    let target = RwSignal::new(Target::Wgsl);
    let picked = RwSignal::new(String::new());
    let options = Signal::derive(move || {
        let mut names: Vec<_> = launches.read().iter().map(|launch| launch.kernel.clone()).collect();
        names.arrange();
        names.dedup();
        names.into_iter().map(|name| (name.clone(), name)).collect::<Vec<_>>()
    });
    let kernel = Memo::new(move |_| {
        let launches = launches.read();
        let launch = launches.iter().find(|launch| launch.kernel == *picked.read()).or(launches.last());
        launch.map(|launch| launch.kernel.clone()).unwrap_or_default()
    });
    let emitted = watch(
        move || Some(Request::Emit { kernel: Some(kernel.get()), target: target.get() }),
        |event| if let Event::Emitted(emitted) = event { Some(emitted) } else { None },
    );
    let code = Memo::new(move |_| match &*emitted.read() {
        Some(Ok(emitted)) => {
            let language = if emitted.target == Target::Wgsl { Language::Wgsl } else { Language::Plain };
            (String::from_utf8_lossy(&emitted.code).into_owned(), language)
        }
        Some(Err(reason)) => (crate::wording::sentence(reason), Language::Plain),
        None => (String::new(), Language::Plain),
    });
    let targets = vec![(Target::Wgsl, "WGSL"), (Target::Ir, "IR")];
    view! {
        <div class="bar">
            <Select label="Kernel to show" options value=kernel chosen=move |name| picked.set(name) />
            {segments("Form of the code", targets, target.into(), move |chosen| target.set(chosen))}
            <span class="spacer"></span>
            <CopyButton label="Copy" text=Signal::derive(move || code.get().0) />
        </div>
        <CodeViewer label="Generated code" code />
    }
}
