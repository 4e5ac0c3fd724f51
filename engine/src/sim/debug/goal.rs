//! Finds the moment of a barrier, a breakpoint, an access or a finding.

use super::recording::{Cell, Recording};
use super::replay::Replay;
use super::stepper::Step;
use super::{Answer, Debugger};
use crate::device::LaunchSettings;
use crate::sim::findings::{Finding, Side};
use crate::sim::insight::{Goal, Moment};
use crate::sim::lanes::WIDTH;
use crate::sim::launch::prepare;
use crate::sim::observer::{Accessed, GroupId, Observer};
use crate::sim::program::Program;
use crate::sim::wave::Wave;
use crate::source::{Code, Span, limits};

const TOO_LATE: &str = "that comes too late in the group's life for the debugger to reach; try a smaller size";

pub(super) fn seek(debugger: &mut Debugger, from: Moment, goal: &Goal) -> Answer<Moment> {
    let step = match goal {
        &Goal::Barrier { backwards } => {
            let replay = debugger.replay(from)?;
            search(replay, from.step, backwards, |step| replay.ends_at_barrier(step)).unwrap_or_else(|end| end)
        }
        Goal::Breakpoint { lines, backwards } => return breakpoint(debugger, from, lines, *backwards),
        Goal::FirstBreakpoint { lines } => return first_breakpoint(debugger, from, lines),
        &Goal::Incident { incident, side } => {
            let moments = incident_moments(debugger, from, incident)?;
            return moments.get(side as usize).copied().ok_or_else(|| "the finding has no such side".to_owned());
        }
        &Goal::Access { item, line, element } => {
            let replay = debugger.replay(from)?;
            let program = &*replay.recording.program.clone();
            let cell = Cell::of(program, element, item).ok_or("the launch has no such element")?;
            let mut found = None;
            replay.walk(0..u32::MAX, |number, step| {
                let mut own = step.contacts.iter().filter(|contact| contact.item.local == item);
                found = (step.line == line && own.any(|contact| contact.touches(program, &cell))).then_some(number);
                found.is_none()
            });
            found.ok_or(TOO_LATE)?
        }
    };
    Ok(Moment { step, ..from })
}

/// The nearest step that passes `test`; or else the end at which the search stopped.
fn search(replay: &Replay, from: u32, backwards: bool, test: impl Fn(u32) -> bool) -> Result<u32, u32> {
    let (from, end) = (from.min(replay.step_count()), replay.step_count());
    match backwards {
        true => (0..from).rev().find(|&step| test(step)).ok_or(0),
        false => (from + 1..end).find(|&step| test(step)).ok_or(end),
    }
}

/// Moves a breakpoint on a line that runs nothing to the next line of its function that does, or else to the last.
fn with_code(program: &Program, lines: &[u32]) -> Vec<u32> {
    let line_at =
        |offset: u32| program.source.as_ref().map_or(0, |source| source.position(Span::new(offset, offset)).line);
    let owners =
        program.kernel.entry.variables.iter().map(|(_, variable)| variable.owner).filter(|owner| !owner.is_none());
    let functions: Vec<_> = owners.map(|owner| line_at(owner.start)..=line_at(owner.end)).collect();
    let snap = |&line: &u32| {
        let function = functions.iter().find(|function| function.contains(&line));
        let coded = || {
            program
                .places
                .iter()
                .map(|place| place.line)
                .filter(|own| function.is_some_and(|lines| lines.contains(own)))
        };
        coded().filter(|&own| own >= line).min().or(coded().max()).unwrap_or(line)
    };
    lines.iter().map(snap).collect()
}

fn breakpoint(debugger: &mut Debugger, from: Moment, lines: &[u32], backwards: bool) -> Answer<Moment> {
    let replay = debugger.replay(from)?;
    let lines = &with_code(&replay.recording.program, lines);
    let end = match search(replay, from.step, backwards, |step| lines.contains(&replay.steps[step as usize].line)) {
        Ok(step) => return Ok(Moment { step, ..from }),
        Err(step) => Moment { step, ..from },
    };
    if backwards {
        Ok(end)
    } else {
        Ok(first_hit(debugger, Moment { group: from.group + 1, ..from }, lines)?.unwrap_or(end))
    }
}

fn first_breakpoint(debugger: &mut Debugger, from: Moment, lines: &[u32]) -> Answer<Moment> {
    let mut kernels = Vec::new();
    for launch in 0..debugger.count() as u32 {
        // A kernel's later launches are left out, or a line that never runs would be sought in them all.
        let kernel = debugger.recording(launch)?.program.kernel.span;
        if !kernels.contains(&kernel) {
            kernels.push(kernel);
            if let Some(hit) = first_hit(debugger, Moment { launch, group: 0, ..from }, lines)? {
                return Ok(hit);
            }
        }
    }
    Ok(from)
}

/// The first step on one of `lines`, in the moment's group or a later one.
fn first_hit(debugger: &mut Debugger, from: Moment, lines: &[u32]) -> Answer<Option<Moment>> {
    let recording = debugger.recording(from.launch)?;
    let lines = &with_code(&recording.program, lines);
    let Some(group) = first_group(&recording, from.group, lines) else { return Ok(None) };
    let step = debugger.replay(Moment { group, ..from })?.steps.iter().position(|step| lines.contains(&step.line));
    Ok(step.map(|step| Moment { group, step: step as u32, ..from }))
}

/// Notes the first group from `first` on that runs one of `lines`.
struct Tripwire<'a> {
    program: &'a Program,
    lines: &'a [u32],
    first: u64,
    tripped: &'a std::cell::Cell<Option<u64>>,
}

impl Observer for Tripwire<'_> {
    fn follows_instructions(&self) -> bool {
        true
    }

    fn instruction(&mut self, group: &GroupId, wave: &Wave) {
        if group.number >= self.first && self.lines.contains(&self.program.line(wave.active.pc)) {
            self.tripped.set(self.tripped.get().or(Some(group.number)));
        }
    }

    fn accessed(&mut self, _access: &Accessed) {}
}

fn first_group(recording: &Recording, first: u64, lines: &[u32]) -> Option<u64> {
    let (program, tripped) = (&*recording.program, std::cell::Cell::new(None));
    if first >= program.geometry.group_count() || !program.places.iter().any(|place| lines.contains(&place.line)) {
        return None;
    }
    let (mut tripwire, mut scratch) = (Tripwire { program, lines, first, tripped: &tripped }, recording.scratch());
    let mut machine = recording.machine(&mut scratch, vec![&mut tripwire]);
    let mut schedule = prepare(&mut machine, &LaunchSettings::default());
    machine.budget = limits::TRACE_WORK;
    if !program.groups_interact() {
        schedule.skip_to(first);
    }
    // Whatever halts the launch, what was seen until then stands.
    _ = schedule.run_while(&mut machine, &|_| tripped.get().is_none());
    tripped.get()
}

/// The moment of each side of an incident, in the order of `from`.
pub(super) fn incident_moments(debugger: &mut Debugger, from: Moment, incident: u32) -> Answer<Vec<Moment>> {
    let recording = debugger.recording(from.launch)?;
    let finding = recording.findings.get(incident as usize).ok_or("the launch has no such finding")?;
    let mut candidates = Vec::new();
    for side in &finding.sides {
        let replay = debugger.replay(Moment { group: side.item.group, ..from })?;
        let steps = if side.offset.is_some() { accesses(replay, side) } else { arrival(replay, finding, side) };
        let phase = |step: u32| replay.steps.get(step as usize).map(|outline| outline.barriers);
        candidates.push(steps.into_iter().map(|step| (phase(step), step)).collect::<Vec<_>>());
    }
    // In a loop, each side of a race may touch the cell many times. Those that race have no barrier between them.
    if let ([one, other], [first, second]) = (&finding.sides[..], &mut candidates[..])
        && one.item.group == other.item.group
        && let Some(&(shared, _)) =
            first.iter().find(|(phase, _)| second.binary_search_by_key(phase, |(phase, _)| *phase).is_ok())
    {
        candidates.iter_mut().for_each(|steps| steps.retain(|(phase, _)| *phase == shared));
    }
    let moment = |(side, steps): (&Side, &Vec<(_, u32)>)| {
        steps.first().map(|&(_, step)| Moment { group: side.item.group, step, ..from }).ok_or(TOO_LATE.to_owned())
    };
    finding.sides.iter().zip(&candidates).map(moment).collect()
}

/// Each step in which a side makes its access.
fn accesses(replay: &mut Replay, side: &Side) -> Vec<u32> {
    let (program, mut steps) = (&*replay.recording.program.clone(), Vec::new());
    replay.walk(0..u32::MAX, |number, step| {
        let mut own = step.contacts.iter().filter(|contact| contact.item == side.item);
        let is_it = own.any(|contact| {
            let site = contact.site(program);
            let bytes = contact.offset..contact.offset + site.dtype.size();
            site.pc == side.pc && side.offset.is_some_and(|offset| bytes.contains(&offset))
        });
        steps.extend(is_it.then_some(number));
        true
    });
    steps
}

/// The last step in which a side runs its line before the finding comes up. A group that is stuck is shown at its end.
fn arrival(replay: &mut Replay, finding: &Finding, side: &Side) -> Vec<u32> {
    let (program, code) = (&*replay.recording.program.clone(), finding.diagnostic.code);
    let (item, line) = (side.item.local as usize, program.line(side.pc));
    let is_raised = |step: &Step| {
        step.findings.iter().any(|new| new.diagnostic.code == code && new.diagnostic.span == finding.diagnostic.span)
    };
    let (mut last, mut raised) = (None, None);
    replay.walk(0..u32::MAX, |number, step| {
        if step.line == line && step.lanes[item / WIDTH] >> (item % WIDTH) & 1 == 1 {
            last = Some(number);
        }
        raised = is_raised(step).then_some(number);
        raised.is_none() || last.is_none()
    });
    let is_stuck = code == Code::BarrierDivergence && finding.diagnostic.is_error();
    let end = replay.step_count();
    match last {
        Some(_) if is_stuck && raised.is_some_and(|step| step + 1 == end) => vec![end],
        Some(step) => vec![step],
        None => replay.is_complete().then_some(end).into_iter().collect(),
    }
}
