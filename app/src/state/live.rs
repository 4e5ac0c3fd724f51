//! Playing a live function: a frame for each of the browser's, while its panel is on show.

use js_sys::Date;
use leptos::prelude::*;
use leptos::task::spawn_local;
use ndlab::session::{Event, Frame, LiveFunction, Pointer, Request, Severity, Slider};

use super::{Panel, Phase, Playground};
use crate::browser::media_matches;

/// The frame rate is averaged over this many milliseconds.
const RATE_WINDOW: f64 = 500.0;

#[derive(Clone, Copy)]
pub struct Live {
    pub function: RwSignal<Option<LiveFunction>>,
    /// One for each slider.
    pub values: RwSignal<Vec<f64>>,
    pub pointer: StoredValue<Option<Pointer>>,
    pub frame: RwSignal<Option<Frame>>,
    /// Whether a person wants it to play. It stays set through an error, so that mending the text resumes it.
    pub is_playing: RwSignal<bool>,
    pub is_watched: RwSignal<bool>,
    pub frames_per_second: RwSignal<Option<f64>>,
    /// Whether the engine has a function that can be called.
    is_ready: StoredValue<bool>,
    /// Whether one frame is wanted, playing or not.
    owes_frame: StoredValue<bool>,
    /// When the window began, and the frames since.
    window: StoredValue<(f64, u32)>,
    avoids_motion: ReadSignal<bool>,
}

impl Live {
    pub fn new() -> Self {
        Self {
            function: RwSignal::default(),
            values: RwSignal::default(),
            pointer: StoredValue::default(),
            frame: RwSignal::default(),
            is_playing: RwSignal::default(),
            is_watched: RwSignal::default(),
            frames_per_second: RwSignal::default(),
            is_ready: StoredValue::default(),
            owes_frame: StoredValue::default(),
            window: StoredValue::default(),
            avoids_motion: media_matches("(prefers-reduced-motion: reduce)"),
        }
    }

    pub(super) fn forget(self) {
        self.suspend();
        self.function.set(None);
        self.frame.set(None);
    }

    /// Until a run completes, there is nothing to call.
    pub(super) fn suspend(self) {
        self.is_ready.set_value(false);
    }

    pub(super) fn halt(self) {
        self.is_playing.set(false);
        self.owes_frame.set_value(false);
    }

    pub(super) fn show(self, frame: Frame) {
        self.frame.set(Some(frame));
        let (now, (began, frames)) = (Date::now(), self.window.get_value());
        if now - began < RATE_WINDOW {
            return self.window.set_value((began, frames + 1));
        }
        self.frames_per_second.set(Some(f64::from(frames + 1) * 1000.0 / (now - began)));
        self.window.set_value((now, 0));
    }

    pub(super) fn wants_frame(self) -> bool {
        let is_wanted = self.owes_frame.get_value() || self.is_playing.get_untracked();
        is_wanted && self.is_ready.get_value() && self.is_watched.get_untracked()
    }

    /// A slider keeps its place unless the text that declares it has changed.
    fn adopt(self, function: LiveFunction) {
        let (before, values) = (self.function.get_untracked(), self.values.get_untracked());
        let known = || before.iter().flat_map(|before| &before.sliders).zip(&values);
        let value = |slider: &Slider| known().find(|(old, _)| *old == slider).map_or(slider.start, |(_, value)| *value);
        self.values.set(function.sliders.iter().map(value).collect());
        self.function.set(Some(function));
        self.is_ready.set_value(true);
        self.owes_frame.set_value(true);
    }
}

impl Playground {
    /// `is_revision` says that an edit, and not a press of Run, brought this function.
    pub(super) fn take_live_function(self, function: Option<LiveFunction>, is_revision: bool) {
        let Some(function) = function else {
            self.layout.withdraw(Panel::Live);
            return self.live.forget();
        };
        self.live.adopt(function);
        if !is_revision {
            self.live.is_playing.set(!self.live.avoids_motion.get_untracked());
            self.layout.offer(Panel::Live);
        }
    }

    pub fn play(self, is_playing: bool) {
        self.live.is_playing.set(is_playing);
        if is_playing {
            self.step_live();
        }
    }

    pub fn step_live(self) {
        self.live.owes_frame.set_value(true);
        if self.run.phase.get_untracked() == Phase::Idle && !self.live.is_ready.get_value() {
            return self.run_program();
        }
        self.wake_live();
    }

    /// Starts the frames, if they are wanted and nothing else is going on.
    pub fn wake_live(self) {
        if self.run.phase.get_untracked() == Phase::Idle && self.live.wants_frame() {
            self.schedule_frame();
        }
    }

    pub(super) fn schedule_frame(self) {
        if self.run.phase.get_untracked() != Phase::Live {
            self.run.phase.set(Phase::Live);
            self.live.window.set_value((Date::now(), 0));
        }
        let serial = self.run.serial.get_untracked();
        request_animation_frame(move || {
            if self.run.serial.get_untracked() == serial && self.run.phase.get_untracked() == Phase::Live {
                self.live.owes_frame.set_value(false);
                let (values, pointer) = (self.live.values.get_untracked(), self.live.pointer.get_value());
                self.engine.begin(Request::Frame { values, pointer });
            }
        });
    }

    /// Frames report nothing of the arrays, so the other panels catch up when they end.
    pub(super) fn rest_from_frames(self) {
        self.live.frames_per_second.set(None);
        spawn_local(async move {
            if let Ok(Event::Arrays(arrays)) = self.engine.ask(Request::Arrays).await {
                self.run.arrays.set(arrays);
                self.run.data_changed.notify();
            }
        });
    }

    /// While it plays, each edit that checks without an error takes effect.
    pub(super) fn follow_edits(self) {
        Effect::new(move || {
            let is_playing = self.live.is_playing.get() && self.live.is_watched.get();
            if !is_playing || !self.checker.is_current.get() || self.run.is_current.get_untracked() {
                return;
            }
            let analysis = self.checker.analysis.get_untracked();
            if analysis.findings.iter().all(|finding| finding.severity != Severity::Error) {
                self.revise_run();
            }
        });
    }
}
