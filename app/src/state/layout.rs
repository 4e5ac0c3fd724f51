//! Which panels and dialog are on show, and the look of the page.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::browser::media_matches;
use crate::persist::Store;

/// A tab. To add one, list it in [`Panel::ALL`]; the compiler then asks for its dock, title and view.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Panel {
    Lesson,
    Verdict,
    Buffers,
    Live,
    Output,
    Findings,
    Launch,
    Debug,
    Trace,
    Profile,
    Figures,
    Timeline,
    Generated,
    Files,
    Devices,
}

/// A pane with tabs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dock {
    UnderEditor,
    Upper,
    Lower,
    /// Holds every panel, where there is no room for the other three.
    Single,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Dialog {
    Examples,
    Lessons,
    Documents,
    Share,
    Help,
    Explanation { code: String, page: String },
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    Light,
    Dark,
}

impl Panel {
    /// In the order of the tabs.
    pub const ALL: &[Self] = &[
        Self::Lesson,
        Self::Verdict,
        Self::Buffers,
        Self::Live,
        Self::Output,
        Self::Findings,
        Self::Launch,
        Self::Debug,
        Self::Trace,
        Self::Profile,
        Self::Figures,
        Self::Timeline,
        Self::Generated,
        Self::Files,
        Self::Devices,
    ];

    fn dock(self) -> Dock {
        match self {
            Self::Lesson | Self::Verdict => Dock::Single,
            Self::Output | Self::Findings | Self::Files => Dock::UnderEditor,
            Self::Buffers | Self::Live | Self::Figures | Self::Generated | Self::Devices => Dock::Upper,
            Self::Debug | Self::Profile => Dock::Upper,
            Self::Launch | Self::Trace | Self::Timeline => Dock::Lower,
        }
    }
}

impl Dock {
    pub fn panels(self) -> Vec<Panel> {
        Panel::ALL.iter().copied().filter(|panel| self == Self::Single || self == panel.dock()).collect()
    }
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub embedded: bool,
    pub narrow: ReadSignal<bool>,
    /// A lesson takes a column of its own, unless the page is narrow.
    pub has_lesson: RwSignal<bool>,
    pub dialog: RwSignal<Option<Dialog>>,
    /// `None` follows the system.
    pub chosen_theme: RwSignal<Option<Theme>>,
    pub store: Store,
    system_is_dark: ReadSignal<bool>,
    /// The panels brought forward, the latest last, and whether it was a person who did so.
    raised: RwSignal<Vec<(Panel, bool)>>,
}

impl Layout {
    pub fn new(store: Store, embedded: bool) -> Self {
        Self {
            embedded,
            narrow: media_matches("(width < 900px)"),
            has_lesson: RwSignal::new(false),
            dialog: RwSignal::default(),
            chosen_theme: store.preference("theme", None),
            store,
            system_is_dark: media_matches("(prefers-color-scheme: dark)"),
            raised: RwSignal::default(),
        }
    }

    pub fn has_single_dock(self) -> bool {
        self.embedded || self.narrow.get() || self.has_lesson.get()
    }

    pub fn has_lesson_column(self) -> bool {
        self.has_lesson.get() && !self.narrow.get()
    }

    pub fn theme(self) -> Theme {
        self.chosen_theme.get().unwrap_or_else(|| self.system_theme())
    }

    fn system_theme(self) -> Theme {
        if self.system_is_dark.get() { Theme::Dark } else { Theme::Light }
    }

    /// Switching back to the system's theme follows the system again.
    pub fn switch_theme(self) {
        let other = if self.theme() == Theme::Dark { Theme::Light } else { Theme::Dark };
        self.chosen_theme.set(Some(other).filter(|theme| *theme != self.system_theme()));
    }

    /// Which of a dock's tabs is on show.
    pub fn front(self, tabs: &[Panel]) -> Panel {
        let raised = self.raised.read();
        let latest_first = raised.iter().rev().map(|(panel, _)| panel);
        latest_first.chain(tabs).copied().find(|panel| tabs.contains(panel)).unwrap_or(Panel::Buffers)
    }

    /// Shows a panel because a person asked.
    pub fn show(self, panel: Panel) {
        self.raise(panel, true);
    }

    /// Shows a panel because it has news.
    pub(super) fn offer(self, panel: Panel) {
        if self.raised.read_untracked().last() != Some(&(panel, true)) {
            self.raise(panel, false);
        }
    }

    /// Undoes [`offer`](Self::offer), once the news is over.
    pub(super) fn withdraw(self, panel: Panel) {
        self.raised.write().retain(|entry| *entry != (panel, false));
    }

    fn raise(self, panel: Panel, by_person: bool) {
        let mut raised = self.raised.write();
        raised.retain(|(other, _)| *other != panel);
        raised.push((panel, by_person));
    }
}
