//! Runs one group of a launch a line at a time. Other groups run only while it waits for them.

use super::recording::{Contact, Recording, Scratch};
use crate::array::ByteSet;
use crate::device::LaunchSettings;
use crate::sim::check::{blank_memory, insert_cells};
use crate::sim::findings::Finding;
use crate::sim::group::{Group, Pause};
use crate::sim::insight::{Moment, WarpOrder};
use crate::sim::lanes::{Mask, each};
use crate::sim::launch::prepare;
use crate::sim::machine::{Flow, Halt, Machine, Progress};
use crate::sim::memory::Home;
use crate::sim::observer::{Accessed, GroupId, Observer, Ordering};
use crate::sim::program::{Instruction, Program};
use crate::sim::schedule::Schedule;
use crate::sim::wave::Wave;
use crate::source::limits;

/// All that a group's next steps depend on, beside global memory. A copy is a checkpoint.
#[derive(Clone)]
pub(super) struct Position {
    pub step: u32,
    pub knowledge: Knowledge,
    /// How many changes global memory has had.
    pub changes: usize,
    pub ending: Option<Ending>,
    turns: Turns,
    progress: Progress,
}

/// Why there is no next step.
#[derive(Clone)]
pub(super) enum Ending {
    Finished,
    Fault(String),
    TooLong,
}

/// Which values mean anything.
#[derive(Clone)]
pub(super) struct Knowledge {
    /// By wave, then by variable: the lanes that have assigned it, and those that did so in the last step.
    pub assigned: Vec<Vec<[Mask; 2]>>,
    /// By region, for local and private memory.
    pub written: Vec<ByteSet>,
    pub barriers: u32,
}

/// A write to global memory.
pub(super) struct Change {
    pub site: u32,
    pub offset: usize,
    pub before: u64,
    pub after: u64,
}

/// What one step did.
#[derive(Default)]
pub(super) struct Step {
    pub line: u32,
    /// By wave.
    pub lanes: Vec<Mask>,
    pub contacts: Vec<Contact>,
    pub changes: Vec<Change>,
    /// Those that need no checker.
    pub findings: Vec<Finding>,
}

#[derive(Clone)]
struct Turns {
    schedule: Schedule,
    group: u64,
    order: WarpOrder,
    /// The waves that have yet to run before the group next gathers, the next one last.
    waves: Option<Vec<usize>>,
    budget: u64,
}

impl Position {
    /// Runs the launch as far as the first step of the moment's group; with `alone`, as if that group came first.
    /// `None` if the groups before it fail, or take too long.
    pub fn start(recording: &Recording, scratch: &mut Scratch, moment: Moment, alone: bool) -> Option<Position> {
        let program = &*recording.program;
        let mut machine = recording.machine(scratch, vec![]);
        let mut schedule = prepare(&mut machine, &LaunchSettings { schedule: recording.seed, ..Default::default() });
        machine.budget = if program.syncs_grid() { limits::TRACE_WORK } else { limits::EARLIER_GROUPS_WORK };
        if alone {
            schedule.skip_to(moment.group);
        }
        schedule.run_until(&mut machine, moment.group).ok()?;
        let mut progress = machine.progress;
        if moment.order == WarpOrder::Together {
            progress.dice = None;
        }
        let budget = progress.work + limits::DEBUG_WORK;
        let assigned = vec![vec![[0; 2]; program.variables.len()]; program.geometry.waves()];
        let mut position = Position {
            step: 0,
            knowledge: Knowledge { assigned, written: blank_memory(program).collect(), barriers: 0 },
            changes: 0,
            ending: None,
            turns: Turns { schedule, group: moment.group, order: moment.order, waves: None, budget },
            progress,
        };
        position.run(recording, scratch, None, |_, _| Ok(()));
        position.changes = 0;
        Some(position)
    }

    pub fn group(&self) -> Option<&Group> {
        self.turns.schedule.find(self.turns.group)
    }

    pub fn work(&self) -> u64 {
        self.progress.work
    }

    pub fn advance(
        &mut self,
        recording: &Recording,
        scratch: &mut Scratch,
        observer: Option<&mut dyn Observer>,
    ) -> Step {
        self.step += 1;
        self.knowledge.assigned.iter_mut().flatten().for_each(|[_, lately]| *lately = 0);
        self.run(recording, scratch, observer, Turns::run_line)
    }

    /// Does `action`, and then all that comes before the next step.
    fn run(
        &mut self,
        recording: &Recording,
        scratch: &mut Scratch,
        observer: Option<&mut dyn Observer>,
        action: fn(&mut Turns, &mut Machine) -> Flow,
    ) -> Step {
        let program = &*recording.program;
        let step = Step { lanes: vec![0; program.geometry.waves()], ..Step::default() };
        let mut scribe = Scribe { program, group: self.turns.group, knowledge: &mut self.knowledge, step };
        let mut observers: Vec<&mut dyn Observer> = vec![&mut scribe];
        observers.extend(observer.map(|observer| observer as &mut dyn Observer));
        let mut machine = recording.machine(scratch, observers);
        (machine.progress, machine.budget) = (std::mem::take(&mut self.progress), self.turns.budget);
        let has_next = action(&mut self.turns, &mut machine).and_then(|()| match machine.fault {
            Some(_) => Err(Halt),
            None => self.turns.prepare_line(&mut machine),
        });
        let Machine { progress, fault, findings, .. } = machine;
        self.progress = progress;
        self.ending = match (&fault, has_next) {
            (Some(fault), _) => Some(Ending::Fault(fault.diagnostic.message.clone())),
            (None, Ok(has_next)) => (!has_next).then_some(Ending::Finished),
            (None, Err(Halt)) => Some(Ending::TooLong),
        };
        self.changes += scribe.step.changes.len();
        Step { findings: findings.into_list().into_iter().chain(fault).collect(), ..scribe.step }
    }
}

impl Turns {
    /// Runs until a wave of the group is at a line of the user's. Returns whether one is.
    fn prepare_line(&mut self, machine: &mut Machine) -> Flow<bool> {
        loop {
            self.schedule.run_until(machine, self.group)?;
            let Some(group) = self.schedule.current(machine)? else { return Ok(false) };
            let waves = self.waves.get_or_insert_with(|| group.wave_order(machine).into_iter().rev().collect());
            let ahead = if self.order == WarpOrder::Together { 0 } else { waves.len().saturating_sub(1) };
            for &index in &waves[ahead..] {
                run_wave(machine, group, index, 0)?;
            }
            if waves[ahead..].iter().any(|&index| group.waves[index].active.mask != 0) {
                return Ok(true);
            }
            waves.truncate(ahead);
            if waves.is_empty() {
                self.waves = None;
                match group.regroup(machine)? {
                    Some(Pause::Finished) => return Ok(false),
                    Some(pause) => self.schedule.settle(machine, pause),
                    None => {}
                }
            }
        }
    }

    fn run_line(&mut self, machine: &mut Machine) -> Flow {
        let (Some(group), Some(waves)) = (self.schedule.current(machine)?, &self.waves) else { return Ok(()) };
        let waves = if self.order == WarpOrder::Together { waves } else { &waves[waves.len() - 1..] };
        let ready = waves.iter().map(|&index| group.waves[index].active).filter(|strand| strand.mask != 0);
        let line = ready.map(|strand| strand.pc).min().map_or(0, |pc| machine.program.line(pc));
        waves.iter().rev().try_for_each(|&index| run_wave(machine, group, index, line))
    }
}

/// Runs a wave for as long as it is on `line` or in code that has no line, but for one turn of a loop at most.
fn run_wave(machine: &mut Machine, group: &mut Group, index: usize, line: u32) -> Flow {
    let (program, wave) = (machine.program, &mut group.waves[index]);
    let mut earliest = wave.active.pc;
    while wave.active.mask != 0 && [0, line].contains(&program.line(wave.active.pc)) {
        let pc = wave.active.pc;
        machine.step(&mut group.shared, wave)?;
        if let (&Instruction::Repeat(index), 1..) = (&program.code[pc as usize], program.line(pc)) {
            let start = program.loops[index as usize].body.start;
            if std::mem::replace(&mut earliest, start) <= start {
                break;
            }
        }
    }
    Ok(())
}

/// Takes down a step.
struct Scribe<'a> {
    program: &'a Program,
    group: u64,
    knowledge: &'a mut Knowledge,
    step: Step,
}

impl Observer for Scribe<'_> {
    fn follows_instructions(&self) -> bool {
        true
    }

    fn instruction(&mut self, group: &GroupId, wave: &Wave) {
        let (program, pc, mask) = (self.program, wave.active.pc, wave.active.mask);
        if group.number != self.group || program.line(pc) == 0 {
            return;
        }
        self.step.line = program.line(pc);
        self.step.lanes[wave.index] |= mask;
        if let Some(target) = program.code[pc as usize].target().filter(|target| program.variables.contains(target)) {
            let lanes = &mut self.knowledge.assigned[wave.index][(target - program.variables.start) as usize];
            *lanes = lanes.map(|lanes| lanes | mask);
        }
    }

    fn accessed(&mut self, access: &Accessed) {
        let site = access.site;
        if site.touch.writes() && self.program.regions[site.region].home == Home::Global {
            each(access.mask, |lane| {
                let (offset, before, after) = (access.offsets[lane], access.before[lane], access.after[lane]);
                if before != after {
                    self.step.changes.push(Change { site: access.site_index, offset, before, after });
                }
            });
        }
        if access.group.number == self.group {
            Contact::each(access, |contact| self.step.contacts.push(contact));
            if site.touch.writes() {
                insert_cells(&mut self.knowledge.written[site.region], access);
            }
        }
    }

    fn ordered(&mut self, group: &GroupId, ordering: Ordering) {
        self.knowledge.barriers += u32::from(group.number == self.group && matches!(ordering, Ordering::Barrier));
    }
}
