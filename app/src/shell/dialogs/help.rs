//! What ndlab is, and its keys.

use leptos::prelude::*;

const SHORTCUTS: &[(&str, &str)] = &[
    ("Ctrl+Enter", "Run the program"),
    ("Ctrl+Shift+Enter", "Launch from the form"),
    ("Ctrl+.", "Stop"),
    ("F10, F9, F8", "In the debugger: on to the next step, barrier or breakpoint; with Shift, back"),
    ("Ctrl+S", "Download the program"),
    ("Ctrl+Space", "Complete a name"),
    ("F1", "Show the type or help of the name at the cursor"),
    ("F8", "Go to the next finding"),
    ("Ctrl+/", "Comment lines out, or back in"),
    ("Ctrl+F", "Find and replace"),
    ("Esc, then Tab", "Leave the editor"),
    ("Arrow keys", "Move between tabs or cells, or move a divider"),
];

#[component]
pub fn Help() -> impl IntoView {
    let shortcut = |&(keys, meaning): &(&'static str, &'static str)| {
        view! {
            <dt>
                <kbd>{keys}</kbd>
            </dt>
            <dd>{meaning}</dd>
        }
    };
    view! {
        <p>
            "Paste a program written for Numba CUDA, numba-dpex or Reikna, or a kernel in OpenCL C, and press Run. "
            "It runs on your GPU, or on a simulator that finds races and stray indices. Its arrays then "
            "appear under Buffers."
        </p>
        <p>"Everything happens in this browser. After one visit it works offline too."</p>
        <h3>"Keys"</h3>
        <dl class="shortcuts">{SHORTCUTS.iter().map(shortcut).collect_view()}</dl>
        <p class="muted">"On a Mac, use ⌘ for Ctrl."</p>
    }
}
