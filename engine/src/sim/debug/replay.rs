//! The life of one group: surveyed once, and then open at any step by way of the nearest checkpoint.

use std::ops::Range;
use std::rc::Rc;

use super::Answer;
use super::patch::Extent;
use super::recording::{Recording, Scratch};
use super::stepper::{Change, Ending, Position, Step};
use crate::sim::group::Group;
use crate::sim::insight::{Moment, WarpOrder};
use crate::sim::memory::{self, Home};
use crate::sim::observer::Observer;
use crate::source::limits;

/// Instructions between checkpoints, until there are too many: then every other one goes, and this doubles.
const FIRST_INTERVAL: u64 = 1 << 11;

/// A step as the survey remembers it.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub line: u32,
    /// How many the group had passed before it.
    pub barriers: u32,
}

pub(super) struct Replay {
    pub recording: Rc<Recording>,
    pub start: Moment,
    pub runs_alone: bool,
    pub steps: Vec<Outline>,
    /// The state after the last step.
    pub end: Position,
    /// By memory, the part that the group touches.
    pub extents: Vec<Option<Extent>>,
    pub position: Position,
    scratch: Scratch,
    checkpoints: Vec<Position>,
    /// Global memory is too large to copy, so its changes are undone and redone.
    changes: Vec<Change>,
}

impl Replay {
    pub fn new(recording: Rc<Recording>, start: Moment) -> Answer<Replay> {
        let program = &*recording.program;
        if start.group >= program.geometry.group_count() {
            return Err(format!("`{}` was launched with no group {}", program.kernel.name, start.group));
        }
        let begin = |alone| {
            let mut scratch = recording.scratch();
            Some((Position::start(&recording, &mut scratch, start, alone)?, scratch, alone))
        };
        // Under a seed, the order of its warps depends on all that came before.
        let sees_others = program.groups_interact() || recording.seed.is_some() && start.order == WarpOrder::AsRun;
        let begun = sees_others.then(|| begin(false)).flatten();
        let begun = begun.or_else(|| (!program.syncs_grid()).then(|| begin(true)).flatten());
        let (position, scratch, alone) = begun.ok_or("the groups before this one fail, or run too long to replay")?;
        let mut replay = Replay {
            start,
            runs_alone: alone && sees_others,
            steps: vec![],
            end: position.clone(),
            extents: vec![None; program.views.len()],
            checkpoints: vec![position.clone()],
            position,
            scratch,
            changes: vec![],
            recording,
        };
        replay.survey();
        Ok(replay)
    }

    fn survey(&mut self) {
        let program = self.recording.program.clone();
        // A checkpoint holds every group that has started and not finished.
        let resident = if program.syncs_grid() { program.geometry.group_count() as usize } else { 1 };
        let most = (limits::CHECKPOINT_BYTES / Group::bytes(&program) / resident).clamp(2, limits::CHECKPOINTS);
        let (mut interval, mut due) = (FIRST_INTERVAL, self.position.work() + FIRST_INTERVAL);
        while self.position.ending.is_none() {
            let barriers = self.position.knowledge.barriers;
            let step = self.position.advance(&self.recording, &mut self.scratch, None);
            self.steps.push(Outline { line: step.line, barriers });
            self.changes.extend(step.changes);
            for element in step.contacts.iter().filter_map(|contact| contact.element(&program)) {
                Extent::include(&mut self.extents[element.memory as usize], &program, element);
            }
            if self.steps.len() >= limits::DEBUG_STEPS || self.changes.len() >= limits::DEBUG_CHANGES {
                self.position.ending.get_or_insert(Ending::TooLong);
            }
            if self.position.work() >= due {
                if self.checkpoints.len() >= most {
                    self.checkpoints = std::mem::take(&mut self.checkpoints).into_iter().step_by(2).collect();
                    interval *= 2;
                }
                self.checkpoints.push(self.position.clone());
                due = self.position.work() + interval;
            }
        }
        self.end = self.position.clone();
    }

    pub fn step_count(&self) -> u32 {
        self.steps.len() as u32
    }

    pub fn is_complete(&self) -> bool {
        !matches!(self.end.ending, Some(Ending::TooLong))
    }

    /// Whether the group passes a barrier between this step and the next.
    pub fn ends_at_barrier(&self, step: u32) -> bool {
        let after = self.steps.get(step as usize + 1).map_or(self.end.knowledge.barriers, |next| next.barriers);
        self.steps.get(step as usize).is_some_and(|outline| outline.barriers < after)
    }

    /// A region's bytes at the current position.
    pub fn bytes(&self, region: usize) -> &[u8] {
        let info = &self.recording.program.regions[region];
        match &info.home {
            Home::Global if info.is_written => &self.scratch[region],
            Home::Global => &self.recording.globals[region],
            Home::Constant(bytes) => bytes,
            Home::Local | Home::Private => self.position.group().map_or(&[], |group| &group.shared.memory[region]),
        }
    }

    pub fn go_to(&mut self, step: u32) {
        let step = step.min(self.step_count());
        let nearest = self
            .checkpoints
            .iter()
            .chain([&self.end])
            .rfind(|known| known.step <= step)
            .unwrap_or(&self.checkpoints[0]);
        if !(nearest.step..=step).contains(&self.position.step) {
            let (from, to, sites) = (self.position.changes, nearest.changes, &self.recording.program.sites);
            let undone = self.changes[to.min(from)..from].iter().rev().map(|change| (change, change.before));
            let redone = self.changes[from..to.max(from)].iter().map(|change| (change, change.after));
            for (change, bits) in undone.chain(redone) {
                let site = &sites[change.site as usize];
                memory::write(&mut self.scratch[site.region], change.offset, site.dtype.size(), bits);
            }
            self.position = nearest.clone();
        }
        while self.position.step < step {
            self.position.advance(&self.recording, &mut self.scratch, None);
        }
    }

    /// Runs these steps, and shows each to `visit` with its number until that returns false.
    pub fn walk(&mut self, steps: Range<u32>, mut visit: impl FnMut(u32, &Step) -> bool) {
        self.go_to(steps.start);
        for number in steps.start..steps.end.min(self.step_count()) {
            if !visit(number, &self.position.advance(&self.recording, &mut self.scratch, None)) {
                return;
            }
        }
    }

    /// Runs the group's whole life for an observer.
    pub fn show_to(&mut self, observer: &mut dyn Observer) {
        self.go_to(0);
        while self.position.step < self.step_count() {
            self.position.advance(&self.recording, &mut self.scratch, Some(observer));
        }
    }
}
