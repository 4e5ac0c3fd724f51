//! What a lesson can put a bound on. All are exact counts from the simulator, and none is a time.

use rustc_hash::FxHashSet;

use strum::EnumMessage;

use crate::array::MemoryKind;
use crate::device::Argument;
use crate::runtime::Work;
use crate::session::run::Run;
use crate::session::{Budget, Counts, Profile, Traffic};
use crate::sim::Logbook;

#[derive(Clone, Copy, strum::Display, strum::EnumString, strum::EnumMessage, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Measure {
    #[strum(message = "launches")]
    Launches,
    #[strum(message = "work-items in the largest launch")]
    WorkItems,
    #[strum(message = "work-items in the largest group")]
    GroupSize,
    #[strum(message = "memory accesses by the busiest work-item")]
    ItemAccesses,
    #[strum(message = "reads of global memory")]
    GlobalReads,
    #[strum(message = "writes to global memory")]
    GlobalWrites,
    #[strum(message = "atomics on global memory")]
    GlobalAtomics,
    #[strum(message = "reads of local (shared) memory")]
    LocalReads,
    #[strum(message = "writes to local (shared) memory")]
    LocalWrites,
    #[strum(message = "atomics")]
    Atomics,
    #[strum(message = "segments of global memory")]
    Segments,
    #[strum(message = "bank conflicts")]
    BankConflicts,
    #[strum(message = "divergent branches")]
    DivergentBranches,
    #[strum(message = "bytes copied to a device")]
    BytesToDevice,
    #[strum(message = "bytes copied to the host")]
    BytesToHost,
    #[strum(message = "devices that ran a kernel")]
    Devices,
    #[strum(message = "kernel arguments in memory that the host shares")]
    UnifiedArrays,
}

pub(super) struct Bound {
    pub measure: Measure,
    pub count: u64,
    pub is_minimum: bool,
}

/// Forgets what has run so far, so that only `solve` is counted.
pub(super) fn reset(run: &mut Run, logbook: &Logbook) {
    run.runtime.take_timeline();
    run.log().recent.clear();
    run.log().latest.clear();
    logbook.begin(false);
}

pub(super) fn measure(run: &mut Run, logbook: &Logbook, bounds: &[Bound]) -> Vec<Budget> {
    let (profiles, timeline, log) = (logbook.profiles(), run.runtime.take_timeline(), run.log());
    let total = |count: fn(&Counts) -> u64| profiles.iter().map(|profile| count(&profile.total)).sum();
    let moved = |work: Work| timeline.iter().filter(|one| one.work == work).map(|one| one.bytes).sum();
    let grids = || log.recent.iter().map(|launch| launch.geometry.grid);
    let used = |measure| match measure {
        Measure::Launches => profiles.iter().map(|profile| profile.launches).sum(),
        Measure::WorkItems => grids().map(|grid| grid.work_items()).max().unwrap_or(0),
        Measure::GroupSize => {
            let size = |sizes: [u32; 3]| sizes.into_iter().map(u64::from).product();
            grids().filter_map(|grid| grid.local()).map(size).max().unwrap_or(0)
        }
        Measure::ItemAccesses => profiles.iter().map(busiest).max().unwrap_or(0),
        Measure::GlobalReads => total(|counts| counts.global_reads),
        Measure::GlobalWrites => total(|counts| counts.global_writes),
        Measure::GlobalAtomics => total(|counts| counts.global_atomics),
        Measure::LocalReads => total(|counts| counts.local_reads),
        Measure::LocalWrites => total(|counts| counts.local_writes),
        Measure::Atomics => total(|counts| counts.atomics),
        Measure::Segments => total(|counts| counts.segments),
        Measure::BankConflicts => total(|counts| counts.bank_conflicts),
        Measure::DivergentBranches => total(|counts| counts.divergent_branches),
        Measure::BytesToDevice => moved(Work::ToDevice),
        Measure::BytesToHost => moved(Work::ToHost),
        Measure::Devices => {
            let launches = timeline.iter().filter(|one| matches!(one.work, Work::Launch(_)));
            launches.map(|launch| launch.device).collect::<FxHashSet<_>>().len() as u64
        }
        Measure::UnifiedArrays => {
            let arrays = log.latest.values().flat_map(|launch| &launch.arguments).filter_map(Argument::as_array);
            arrays.filter(|array| matches!(array.storage().kind(), MemoryKind::Shared | MemoryKind::Host)).count()
                as u64
        }
    };
    let budget = |&Bound { measure, count, is_minimum }: &Bound| Budget {
        measure: measure.to_string(),
        description: measure.get_message().unwrap_or_default().to_owned(),
        used: used(measure),
        bound: count,
        is_minimum,
    };
    bounds.iter().map(budget).collect()
}

fn busiest(profile: &Profile) -> u64 {
    let Traffic { global_reads, global_writes, local_reads, local_writes, atomics } = profile.busiest;
    global_reads + global_writes + local_reads + local_writes + atomics
}

pub(super) fn complain(missed: &Budget) -> String {
    let Budget { description, used, bound, is_minimum, .. } = missed;
    let demand = if *is_minimum { "needs at least" } else { "allows at most" };
    format!("the answer is right, but the number of {description} is {used}, and the lesson {demand} {bound}")
}
