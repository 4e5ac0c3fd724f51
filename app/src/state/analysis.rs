//! Checks the text whenever typing pauses.

use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use ndlab::session::{Analysis, Event, Finding, Request};

use super::{Documents, Playground};
use crate::bridge::Engine;
use crate::sorting::Arrange;

const PAUSE: Duration = Duration::from_millis(300);

#[derive(Clone, Copy)]
pub struct Checker {
    /// The latest, which may be of text that has changed since.
    pub analysis: RwSignal<Analysis>,
    /// Whether its offsets are those of the editor's text.
    pub is_current: Memo<bool>,
    checked_text: RwSignal<Option<String>>,
    surroundings_changed: Trigger,
}

impl Checker {
    pub fn new(engine: Engine, documents: Documents) -> Self {
        let checked_text = RwSignal::new(None::<String>);
        let is_current = Memo::new(move |_| checked_text.read().as_ref() == Some(&*documents.text.read()));
        let checker =
            Self { analysis: RwSignal::default(), is_current, checked_text, surroundings_changed: Trigger::new() };
        Effect::new(move |waiting: Option<Option<TimeoutHandle>>| {
            checker.surroundings_changed.track();
            documents.name.track();
            documents.text.track();
            if let Some(timer) = waiting.flatten() {
                timer.clear();
            }
            set_timeout_with_handle(move || spawn_local(checker.check(engine, documents)), PAUSE).ok()
        });
        checker
    }

    async fn check(self, engine: Engine, documents: Documents) {
        let document = documents.current();
        let text = document.text.clone();
        let answer = engine.ask(Request::Check { revision: 0, document }).await;
        if let (Ok(Event::Checked { analysis, .. }), true) = (answer, *documents.text.read_untracked() == text) {
            self.analysis.set(analysis);
            self.checked_text.set(Some(text));
        }
    }

    /// The text is the same, but what it reads is not.
    pub(super) fn check_again(self) {
        self.surroundings_changed.notify();
    }

    pub(super) fn forget(self) {
        self.analysis.set(Analysis::default());
        self.checked_text.set(None);
    }
}

impl Playground {
    /// What is wrong with the text as it stands, from the check and the last run, the gravest first.
    pub fn current_findings(self) -> Vec<Finding> {
        let is_run_current = self.run.is_current.get();
        let mut findings = if is_run_current { self.run.findings.get() } else { Vec::new() };
        if self.checker.is_current.get() || !is_run_current {
            let from_run = findings.len();
            for finding in &self.checker.analysis.read().findings {
                let same = |other: &Finding| other.code == finding.code && other.place == finding.place;
                if !findings.iter().take(from_run).any(same) {
                    findings.push(finding.clone());
                }
            }
        }
        let is_new =
            |found: &Finding| findings.iter().all(|other| (&other.code, other.place) != (&found.code, found.place));
        findings.extend(self.course.current_finding().filter(is_new));
        findings.arrange_by_key(|finding| std::cmp::Reverse(finding.severity));
        findings
    }

    /// What float64 costs on the chosen device.
    pub fn float64_cost(self) -> &'static str {
        match self.devices.effective() {
            Some(device) if device.backend == "sim" => {
                "WebGPU has no float64, so on a GPU ndlab emulates it: exactly, but many times more slowly."
            }
            _ if self.devices.emulates_float64() => {
                "This device has no float64, so ndlab emulates it: exactly, but many times more slowly."
            }
            _ => "Most GPUs are much slower at it than at float32.",
        }
    }

    /// Why a line computes in float64, and how to avoid it.
    pub fn float64_advice(self, line: u32) -> String {
        let analysis = self.checker.analysis.read();
        let known = analysis.float64_advice.iter().find(|(known, _)| *known == line);
        known.map_or("To avoid it, use float32 values and literals, such as `1.0f`.", |(_, advice)| advice).to_owned()
    }
}
