//! The debugger and the traces: answers about recorded launches, found by running them again.
//!
//! A `recording` has a launch's inputs. A `stepper` runs one of its groups a line at a time, and a `replay` keeps
//! checkpoints along that group's life, so that any step is a short run away. The other files each draw one picture.

mod chart;
#[cfg(test)]
mod definition;
mod goal;
mod origin;
mod patch;
mod recording;
mod replay;
mod snapshot;
mod stepper;
mod trace;

use std::rc::Rc;

pub(super) use self::recording::Recording;
use self::replay::Replay;
use super::findings::Finding;
use super::insight::{CellTrace, Chart, Element, Goal, ItemTrace, Moment, Profile, RecordedLaunch, Snapshot};
use super::launch;
use super::profile::Profiler;
use crate::device::LaunchSettings;
use crate::source::limits;

/// An answer, or why the question makes no sense.
type Answer<T> = Result<T, String>;

#[derive(Default)]
pub(crate) struct Debugger {
    recordings: Vec<Rc<Recording>>,
    /// The groups last asked about, the latest last. A race has two.
    replays: Vec<Replay>,
}

impl Debugger {
    pub(super) fn count(&self) -> usize {
        self.recordings.len()
    }

    pub(super) fn add(&mut self, recording: Recording) {
        self.recordings.push(Rc::new(recording));
    }

    pub(super) fn knows(&self, new: &Finding) -> bool {
        let key = |Finding { diagnostic, .. }: &Finding| {
            let places: Vec<_> = diagnostic.labels.iter().map(|label| label.span).collect();
            (diagnostic.code, diagnostic.severity, diagnostic.span, places)
        };
        self.recordings.iter().flat_map(|recording| &recording.findings).any(|known| key(known) == key(new))
    }

    pub fn launches(&self) -> Vec<RecordedLaunch> {
        self.recordings.iter().enumerate().map(|(number, recording)| recording.summary(number)).collect()
    }

    /// Unless `in_full`, a long launch is counted for a sample of its groups.
    pub fn profile(&self, launch: u32, in_full: bool) -> Answer<Profile> {
        let recording = self.recording(launch)?;
        let (mut profiler, mut scratch) = (Profiler::new(&recording.program), recording.scratch());
        let budget = if in_full { limits::FULL_PROFILE_WORK } else { limits::QUICK_PROFILE_WORK };
        let settings = LaunchSettings { sample_budget: Some(budget), ..LaunchSettings::default() };
        let finished = launch::run(recording.machine(&mut scratch, vec![&mut profiler]), &settings).finished_groups;
        Ok(profiler.finish(finished))
    }

    /// Of private memory, the snapshot shows that of `item`.
    pub fn snapshot(&mut self, moment: Moment, item: u32) -> Answer<Snapshot> {
        Ok(snapshot::snapshot(self.replay(moment)?, moment, item))
    }

    pub fn seek(&mut self, from: Moment, goal: &Goal) -> Answer<Moment> {
        goal::seek(self, from, goal)
    }

    /// One for the moment's group; or, with an incident, one for each group that takes part in it.
    pub fn charts(&mut self, moment: Moment, incident: Option<u32>) -> Answer<Vec<Chart>> {
        chart::charts(self, moment, incident)
    }

    pub fn trace_item(&mut self, moment: Moment, item: u32) -> Answer<ItemTrace> {
        Ok(trace::item(self.replay(moment)?, item))
    }

    pub fn trace_cell(&mut self, moment: Moment, item: u32, element: Element) -> Answer<CellTrace> {
        trace::cell(self, moment, item, element)
    }

    fn recording(&self, launch: u32) -> Answer<Rc<Recording>> {
        self.recordings.get(launch as usize).cloned().ok_or_else(|| format!("launch {launch} was not recorded"))
    }

    /// The life of the moment's group.
    fn replay(&mut self, moment: Moment) -> Answer<&mut Replay> {
        let start = Moment { step: 0, ..moment };
        let replay = match self.replays.iter().position(|replay| replay.start == start) {
            Some(at) => self.replays.remove(at),
            None => {
                self.replays.drain(..self.replays.len().saturating_sub(1));
                Replay::new(self.recording(moment.launch)?, start)?
            }
        };
        Ok(self.replays.push_mut(replay))
    }
}
