//! Line icons, on a grid of 16 by 16.

use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Play,
    Pause,
    Stop,
    Document,
    Grid,
    Link,
    Download,
    Close,
    Trash,
    Contrast,
    Help,
    Plus,
    Bug,
    Rewind,
    BackToBar,
    Back,
    Forward,
    ForwardToBar,
    FastForward,
    Book,
    Tick,
}

pub fn icon(icon: Icon) -> AnyView {
    let path = match icon {
        Icon::Play => "M4.5 2.8v10.4L13 8z",
        Icon::Pause => "M5.5 3v10M10.5 3v10",
        Icon::Stop => "M4 4h8v8H4z",
        Icon::Document => "M3.5 1.8h5.5l3.5 3.5v9h-9zM9 1.8v3.5h3.5",
        Icon::Grid => "M2.5 2.5h4v4h-4zM9.5 2.5h4v4h-4zM2.5 9.5h4v4h-4zM9.5 9.5h4v4h-4z",
        Icon::Link => "M6 10l4-4M7.2 4.3l1-1a3.2 3.2 0 014.5 4.5l-1 1M8.8 11.7l-1 1a3.2 3.2 0 01-4.5-4.5l1-1",
        Icon::Download => "M8 2.5V10M5 7.3l3 3 3-3M3 13.5h10",
        Icon::Close => "M4 4l8 8M12 4l-8 8",
        Icon::Trash => "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
        Icon::Contrast => "M13.5 9.6A5.9 5.9 0 016.4 2.5a5.9 5.9 0 107.1 7.1z",
        Icon::Help => {
            "M8 1.5a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM6.2 6.3a1.8 1.8 0 112.7 1.6c-.6.3-.9.6-.9 1.2M8 11.4v.1"
        }
        Icon::Bug => {
            "M5 6h6v4a3 3 0 01-6 0zM6 6V4.8a2 2 0 014 0V6M2.5 9H5M11 9h2.5M3 5l2 1.5M13 5l-2 1.5M3 13l2.3-1.5M13 13l-2.3-1.5"
        }
        Icon::Rewind => "M7.5 4l-4 4 4 4M12.5 4l-4 4 4 4",
        Icon::BackToBar => "M4.5 3.5v9M11.5 4l-4 4 4 4",
        Icon::Back => "M10 4L6 8l4 4",
        Icon::Forward => "M6 4l4 4-4 4",
        Icon::ForwardToBar => "M11.5 3.5v9M4.5 4l4 4-4 4",
        Icon::FastForward => "M8.5 4l4 4-4 4M3.5 4l4 4-4 4",
        Icon::Book => {
            "M8 4C6.5 2.8 4.3 2.6 1.8 3v9.5c2.5-.4 4.7-.2 6.2 1 1.5-1.2 3.7-1.4 6.2-1V3c-2.5-.4-4.7-.2-6.2 1v9.5"
        }
        Icon::Tick => "M3 8.5l3.3 3.3L13 4.5",
        Icon::Plus => "M8 3v10M3 8h10",
    };
    view! {
        <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
            <path d=path />
        </svg>
    }
    .into_any()
}
