//! The launch, moment, work-item and cell that a person is studying, and the ways to move among them.

use std::collections::BTreeMap;

use leptos::prelude::*;
use leptos::task::spawn_local;
use ndlab::session::{
    Binding, Element, Event, Finding, Goal, Incident, Moment, Probe, Profile, RecordedLaunch, Request, WarpOrder,
};

use super::{Documents, Panel, Phase, Playground};
use crate::wording::sentence;

/// Kernels whose first launch is profiled unasked, for the gutter.
const PROFILED_KERNELS: usize = 6;

/// Profiles of earlier runs that can be compared with.
const EARLIER_PROFILES: usize = 12;

/// What the trace panel draws.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Picture {
    Time,
    Item,
    Cell,
}

#[derive(Clone, Copy)]
pub struct Study {
    pub launches: RwSignal<Vec<RecordedLaunch>>,
    pub moment: RwSignal<Moment>,
    pub item: RwSignal<u32>,
    pub element: RwSignal<Option<Element>>,
    /// One of the current launch's.
    pub incident: RwSignal<Option<u32>>,
    pub picture: RwSignal<Picture>,
    pub breakpoints: RwSignal<Vec<u32>>,
    /// The line of the coming step, while the debugger is on show.
    pub line: RwSignal<Option<u32>>,
    /// By launch.
    pub profiles: RwSignal<BTreeMap<u32, Profile>>,
    /// The latest first, each with the number of its run.
    pub earlier_profiles: RwSignal<Vec<(u32, Profile)>>,
    pub profiled_line: RwSignal<Option<u32>>,
    /// Seeds the order in which the simulator runs work-items.
    pub schedule: RwSignal<Option<u64>>,
    runs: StoredValue<u32>,
    /// Whether to open the debugger once the run is over.
    is_awaited: StoredValue<bool>,
}

impl Study {
    pub fn new(documents: Documents) -> Self {
        let study = Self {
            launches: RwSignal::default(),
            moment: RwSignal::default(),
            item: RwSignal::default(),
            element: RwSignal::default(),
            incident: RwSignal::default(),
            picture: RwSignal::new(Picture::Time),
            breakpoints: RwSignal::default(),
            line: RwSignal::default(),
            profiles: RwSignal::default(),
            earlier_profiles: RwSignal::default(),
            profiled_line: RwSignal::default(),
            schedule: RwSignal::default(),
            runs: StoredValue::default(),
            is_awaited: StoredValue::default(),
        };
        Effect::new(move |before: Option<String>| {
            let text = documents.text.get();
            if let Some(before) = before.filter(|_| !study.breakpoints.read_untracked().is_empty()) {
                study.breakpoints.update(|lines| follow_edit(lines, &before, &text));
            }
            text
        });
        study
    }

    /// The launch of the moment, and nothing that changes with the step.
    pub fn launch(self) -> Memo<Option<RecordedLaunch>> {
        let number = Memo::new(move |_| self.moment.get().launch as usize);
        Memo::new(move |_| self.launches.read().get(number.get()).cloned())
    }

    /// The first moment of the current group.
    pub fn group(self) -> Memo<Moment> {
        Memo::new(move |_| Moment { step: 0, ..self.moment.get() })
    }

    /// A request for [`watch`](super::watch), which is made again after each run.
    pub fn probe(self, probe: Probe) -> Option<Request> {
        (!self.launches.read().is_empty()).then_some(Request::Probe(probe))
    }

    pub fn choose_launch(self, launch: u32) {
        self.go_to(Moment { launch, order: self.moment.get_untracked().order, ..Moment::default() });
    }

    pub fn go_to(self, moment: Moment) {
        if moment.launch != self.moment.get_untracked().launch {
            self.item.set(0);
            self.element.set(None);
            self.incident.set(None);
            self.profiled_line.set(None);
        }
        self.moment.set(moment);
    }

    pub fn toggle_breakpoint(self, line: u32) {
        let mut lines = self.breakpoints.write();
        match lines.iter().position(|&known| known == line) {
            Some(at) => _ = lines.remove(at),
            None => lines.push(line),
        }
    }

    /// The engine is about to forget the last run, whose profiles become something to compare with.
    pub(super) fn begin_run(self) {
        let (run, profiles) = (self.runs.get_value(), std::mem::take(&mut *self.profiles.write()));
        self.runs.set_value(run + 1);
        self.is_awaited.set_value(false);
        self.launches.write().clear();
        self.incident.set(None);
        self.earlier_profiles.update(|earlier| {
            earlier.retain(|(_, old)| profiles.values().all(|new| new != old));
            earlier.splice(0..0, profiles.into_values().map(|profile| (run, profile)));
            earlier.truncate(EARLIER_PROFILES);
        });
    }

    /// Another document has been opened.
    pub(super) fn forget(self) {
        self.begin_run();
        self.go_to(Moment::default());
        self.item.set(0);
        self.element.set(None);
        self.breakpoints.write().clear();
        self.schedule.set(None);
    }
}

/// Moves line numbers with the lines that an edit shifts, and drops those whose lines it removes.
fn follow_edit(lines: &mut Vec<u32>, before: &str, after: &str) {
    let [before, after] = [before, after].map(|text| text.split('\n').collect::<Vec<_>>());
    let same_first = before.iter().zip(&after).take_while(|(old, new)| old == new).count();
    let pairs_from_end = before[same_first..].iter().rev().zip(after[same_first..].iter().rev());
    let same_last = pairs_from_end.take_while(|(old, new)| old == new).count();
    lines.retain_mut(|line| {
        let is_after_edit = *line as usize > before.len() - same_last;
        if is_after_edit {
            *line = (*line as usize + after.len() - before.len()) as u32;
        }
        is_after_edit || *line as usize <= after.len() - same_last
    });
}

impl Playground {
    /// Opens the debugger at the first breakpoint, after a run if the text needs one.
    pub fn debug(self) {
        let study = self.study;
        self.layout.show(Panel::Trace);
        self.layout.show(Panel::Debug);
        if !self.run.is_current.get_untracked() {
            self.run_program();
        }
        if self.run.phase.get_untracked() != Phase::Idle {
            return study.is_awaited.set_value(true);
        }
        study.choose_launch(study.moment.get_untracked().launch);
        study.incident.set(None);
        if !study.launches.read_untracked().is_empty() {
            self.seek(Goal::FirstBreakpoint { lines: study.breakpoints.get_untracked() });
        }
    }

    pub fn seek(self, goal: Goal) {
        let from = self.study.moment.get_untracked();
        spawn_local(async move {
            match self.engine.ask(Request::Probe(Probe::Seek { from, goal })).await {
                Ok(Event::Moment(moment)) => self.study.go_to(moment),
                Ok(_) => {}
                Err(reason) => self.notices.error(sentence(&reason)),
            }
        });
    }

    /// The launch in which a finding came up, its number there, and who took part.
    pub fn incident_of(self, finding: &Finding) -> Option<(u32, u32, Incident)> {
        // A GPU words its faults otherwise than the simulator, so the code alone decides where it can.
        let is_unique = self.run.findings.read().iter().filter(|other| other.code == finding.code).eq([finding]);
        let is_it =
            |incident: &Incident| incident.code == finding.code && (is_unique || incident.message == finding.message);
        self.study.launches.read().iter().find_map(|launch| {
            let (number, incident) = (0..).zip(&launch.incidents).find(|(_, incident)| is_it(incident))?;
            Some((launch.number, number, incident.clone()))
        })
    }

    /// Goes to the moment of a finding, with the warps in the order in which it came up.
    pub fn show_incident(self, launch: u32, number: u32, incident: &Incident) {
        let (study, (group, item)) = (self.study, incident.sides.first().copied().unwrap_or_default());
        study.go_to(Moment { launch, group, order: WarpOrder::AsRun, step: 0 });
        study.item.set(item);
        study.element.set(incident.element);
        study.incident.set(Some(number));
        study.picture.set(Picture::Time);
        self.layout.show(Panel::Debug);
        self.layout.show(Panel::Trace);
        self.seek(Goal::Incident { incident: number, side: 0 });
    }

    /// The latest recorded launch of a kernel that was last given this array, and a cell of it as that kernel knows it.
    pub fn find_cell(self, array: &str, index: &[u64]) -> Option<(u32, Element)> {
        let (kernels, launches) = (self.run.kernels.read(), self.study.launches.read());
        launches.iter().rev().find_map(|launch| {
            let kernel = kernels.iter().find(|kernel| kernel.name == launch.kernel)?;
            let at = kernel
                .form
                .arguments
                .iter()
                .position(|bound| matches!(bound, Binding::Array(name) if name == array))?;
            let (memory, summary) =
                (0..).zip(&launch.memories).find(|(_, memory)| memory.name == kernel.parameters[at].name)?;
            Some((launch.number, Element { memory, number: summary.number_of(index) }))
        })
    }

    pub fn trace_cell(self, element: Element) {
        self.study.element.set(Some(element));
        self.study.picture.set(Picture::Cell);
        self.layout.show(Panel::Trace);
    }

    /// Runs again on the simulator, with its work-items in the order that `seed` gives; `None` is the usual one.
    pub fn reschedule(self, seed: Option<u64>) {
        self.study.schedule.set(seed);
        self.run_program();
    }

    pub async fn profile(self, launch: u32, in_full: bool) {
        let run = self.study.runs.get_value();
        let answer = self.engine.ask(Request::Probe(Probe::Profile { launch, in_full })).await;
        if let (Ok(Event::Profiles(profiles)), true) = (answer, run == self.study.runs.get_value()) {
            self.study.profiles.write().extend(profiles.into_iter().map(|profile| (launch, profile)));
        }
    }

    /// Learns which launches can be studied, once a run and its check are over.
    pub(super) fn survey_launches(self) {
        let (study, run) = (self.study, self.study.runs.get_value());
        spawn_local(async move {
            let Ok(Event::Recorded(launches)) = self.engine.ask(Request::Probe(Probe::Recorded)).await else { return };
            if run != study.runs.get_value() {
                return;
            }
            let moment = study.moment.get_untracked();
            let current = launches.get(moment.launch as usize);
            if current.is_none_or(|launch| moment.group >= launch.groups) {
                study.choose_launch(0);
            }
            if current.is_none_or(|launch| study.item.get_untracked() >= launch.group_size) {
                study.item.set(0);
            }
            let firsts = launches.iter().filter(|launch| launch.ordinal == 1).map(|launch| launch.number);
            let firsts: Vec<u32> = firsts.take(PROFILED_KERNELS).collect();
            study.launches.set(launches);
            if study.is_awaited.try_update_value(std::mem::take) == Some(true) {
                self.debug();
            }
            for launch in firsts {
                if run == study.runs.get_value() && !study.profiles.read_untracked().contains_key(&launch) {
                    self.profile(launch, false).await;
                }
            }
        });
    }
}
