//! What each tab shows. A panel reads `state` and calls its actions; it must not know another panel, or where it sits.

mod buffers;
mod colours;
mod debug;
mod devices;
mod figures;
mod files;
pub mod findings;
mod generated;
mod launch;
mod live;
mod output;
mod patch;
mod profile;
mod raster;
mod recorded;
mod timeline;
mod trace;

use leptos::prelude::*;

use crate::lessons;
use crate::state::{Panel, Playground};

impl Panel {
    pub fn title(self) -> &'static str {
        match self {
            Self::Lesson => "Lesson",
            Self::Verdict => "Verdict",
            Self::Buffers => "Buffers",
            Self::Live => "Live",
            Self::Output => "Output",
            Self::Findings => "Findings",
            Self::Launch => "Launch",
            Self::Debug => "Debugger",
            Self::Trace => "Trace",
            Self::Profile => "Profile",
            Self::Figures => "Figures",
            Self::Timeline => "Timeline",
            Self::Generated => "WGSL",
            Self::Files => "Files",
            Self::Devices => "Devices",
        }
    }

    pub fn view(self) -> AnyView {
        match self {
            Self::Lesson => lessons::LessonView().into_any(),
            Self::Verdict => lessons::VerdictView().into_any(),
            Self::Buffers => buffers::Buffers().into_any(),
            Self::Live => live::LiveView().into_any(),
            Self::Output => output::Output().into_any(),
            Self::Findings => findings::Findings().into_any(),
            Self::Launch => launch::Launch().into_any(),
            Self::Debug => debug::Debugger().into_any(),
            Self::Trace => trace::Trace().into_any(),
            Self::Profile => profile::ProfileView().into_any(),
            Self::Figures => figures::Figures().into_any(),
            Self::Timeline => timeline::Timeline().into_any(),
            Self::Generated => generated::Generated().into_any(),
            Self::Files => files::FileList().into_any(),
            Self::Devices => devices::DeviceList().into_any(),
        }
    }

    /// A panel that most programs leave empty has a tab only while it has something to show.
    pub fn has_tab(self, playground: Playground) -> bool {
        match self {
            Self::Lesson => playground.course.is_open() && !playground.layout.has_lesson_column(),
            Self::Verdict => playground.course.is_open(),
            Self::Live => playground.live.function.read().is_some(),
            Self::Figures => !playground.run.figures.read().is_empty(),
            _ => true,
        }
    }

    /// A count beside the title, and the class that colours it.
    pub fn badge(self, playground: Playground) -> Option<(usize, &'static str)> {
        let badge = match self {
            Self::Findings => {
                let findings = playground.current_findings();
                (findings.len(), findings::class_of(findings.first()?.severity))
            }
            Self::Figures => (playground.run.figures.read().len(), ""),
            Self::Files => (playground.files.all.read().len(), ""),
            _ => return None,
        };
        Some(badge).filter(|(count, _)| *count > 0)
    }
}

/// Shows `filled` while `has_content` holds, and builds it only when that changes.
fn filled_or(
    has_content: impl Fn() -> bool + Send + Sync + 'static,
    filled: impl Fn() -> AnyView + Send + 'static,
    otherwise: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    let has_content = Memo::new(move |_| has_content());
    (move || if has_content.get() { untrack(&filled) } else { otherwise() }).into_any()
}
