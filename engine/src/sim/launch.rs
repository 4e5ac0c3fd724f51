//! One launch from start to end, straight on the host bytes of its arrays.

use std::cell::{Ref, RefMut};
use std::rc::Rc;

use web_time::Instant;

use super::check::Checker;
use super::findings::Finding;
use super::footprint::Footprints;
use super::logbook::{self, Logbook};
use super::lower::lower;
use super::machine::Machine;
use super::memory::{self, Bytes};
use super::observer::Observer;
use super::profile::Profiler;
use super::program::Program;
use super::schedule::Schedule;
use super::shuffle::{Dice, GroupOrder};
use super::wording;
use crate::array::{Pending, Storage};
use crate::device::{Launch, LaunchSettings, Refusal, Report};
use crate::ir::Kernel;
use crate::source::Code;

enum Loan<'a> {
    ReadOnly(Ref<'a, [u8]>),
    Writable(RefMut<'a, [u8]>),
}

/// How a run of a program came out.
pub(super) struct Outcome {
    pub output: String,
    pub findings: Vec<Finding>,
    pub fault: Option<Finding>,
    pub finished_groups: u64,
}

pub(super) fn launch(kernel: &Rc<Kernel>, launch: &Launch, logbook: &Logbook) -> Result<Report, Refusal> {
    let (began, settings) = (Instant::now(), launch.settings);
    launch.grid.check_group(&super::executor::LIMITS)?;
    let program = Rc::new(lower(kernel, launch.grid, launch.arguments, launch.source.cloned())?);
    let (groups, capacity) = (program.geometry.group_count(), Schedule::capacity(&program));
    if program.syncs_grid() && groups > capacity as u64 {
        return Err(wording::too_many_groups_to_sync(&program, capacity).into());
    }
    let storages = memory::storages(launch.arguments);
    let editions: Vec<_> = storages.iter().map(logbook::edition).collect();
    let mut loans = borrow(&program, &storages)?;
    let mut written: Vec<_> = storages.iter().map(Storage::written).collect();
    let globals = loans.iter_mut().map(|loan| match loan {
        Loan::ReadOnly(bytes) => Bytes::ReadOnly(bytes),
        Loan::Writable(bytes) => Bytes::Writable(bytes),
    });
    let globals: Vec<_> = globals.collect();
    let inputs = logbook.copy_inputs(&program, &editions, &globals);
    let mut checker = if settings.check {
        Some(Checker::new(&program, written.iter_mut().map(|set| &mut **set).collect()))
    } else {
        let changed = written.iter_mut().zip(&program.regions).filter(|(_, region)| region.is_written);
        changed.for_each(|(set, _)| set.insert_all());
        None
    };
    let mut footprints = settings.footprints.then(|| Footprints::new(&storages));
    let mut profiler = (settings.profile && program.is_in_document()).then(|| Profiler::new(&program));
    let mut observers: Vec<&mut dyn Observer> = Vec::new();
    observers.extend(checker.as_mut().map(|checker| checker as &mut dyn Observer));
    observers.extend(footprints.as_mut().map(|footprints| footprints as &mut dyn Observer));
    observers.extend(profiler.as_mut().map(|profiler| profiler as &mut dyn Observer));

    let Outcome { output, mut findings, fault, finished_groups } =
        run(Machine::new(&program, globals, observers), &settings);
    let is_complete = finished_groups == groups;
    findings.retain(|finding| settings.check || finding.diagnostic.code != Code::NegativeIndex);
    findings.extend(checker.into_iter().flat_map(|checker| checker.finish(is_complete, fault.as_ref())));
    let conclude = |finding: &Finding| wording::conclude(&program, finding).at(launch.span);
    let mut diagnostics: Vec<_> = findings.iter().map(conclude).collect();
    if !is_complete && fault.is_none() {
        diagnostics.push(wording::sampled(&program, finished_groups).at(launch.span));
    }
    let report = Report {
        output,
        diagnostics,
        fault: fault.as_ref().map(conclude),
        elapsed: began.elapsed(),
        footprints: footprints.map(|footprints| footprints.0),
        ..Report::default()
    };
    if let Some(profiler) = profiler {
        logbook.add_profile(&program, profiler.finish(finished_groups));
    }
    if let Some(inputs) = inputs {
        findings.extend(fault);
        logbook.record(program, inputs, settings.schedule.filter(|_| !settings.profile), findings);
    }
    Ok(report)
}

fn borrow<'a>(program: &Program, storages: &'a [Storage]) -> Result<Vec<Loan<'a>>, Pending> {
    storages.iter().try_for_each(Storage::fetch)?;
    let borrow = |(storage, region): (&'a Storage, &memory::Region)| match region.is_written {
        true => storage.lend().map(Loan::Writable),
        false => storage.peek().map(Loan::ReadOnly),
    };
    storages.iter().zip(&program.regions).map(borrow).collect()
}

/// Sets the machine up as `settings` say, and gives the order of the groups.
pub(super) fn prepare(machine: &mut Machine, settings: &LaunchSettings) -> Schedule {
    let (program, mut dice) = (machine.program, settings.schedule.map(Dice::new));
    let groups = program.geometry.group_count();
    let order = match &mut dice {
        _ if settings.sample_budget.is_some() => GroupOrder::spread(groups),
        Some(dice) => GroupOrder::shuffled(groups, dice),
        None => GroupOrder::numbered(groups),
    };
    // A profile counts by warps, so they must stay in lock-step.
    machine.progress.dice = dice.filter(|_| !settings.profile);
    machine.budget = settings.sample_budget.unwrap_or(u64::MAX);
    machine.deadline = settings.deadline;
    Schedule::new(program, order)
}

pub(super) fn run(mut machine: Machine, settings: &LaunchSettings) -> Outcome {
    let mut schedule = prepare(&mut machine, settings);
    // A halt leaves its fault in the machine, or else shows in the number of finished groups.
    _ = schedule.run(&mut machine);
    let Machine { output, findings, fault, .. } = machine;
    Outcome { output, findings: findings.into_list(), fault, finished_groups: schedule.finished() }
}
