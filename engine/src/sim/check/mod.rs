//! The checker: races, and memory that is read or left before anything wrote it.
//! It only listens to a launch, and must not depend on the order in which work-items happen to run.

#[cfg(test)]
mod brute_force;
mod order;
mod races;
mod shadow;
mod stamp;
mod unwritten;

pub(super) use unwritten::{blank_memory, insert_cells};

use self::races::Races;
use self::unwritten::Unwritten;
use super::findings::{Finding, Findings, Side};
use super::observer::{Accessed, GroupId, Observer, Ordering};
use super::program::{Bound, Program};
use super::wording;
use crate::array::ByteSet;
use crate::source::Code;

pub(super) struct Checker<'a> {
    program: &'a Program,
    races: Races<'a>,
    unwritten: Unwritten<'a>,
    findings: Findings,
    has_faulted: bool,
}

impl<'a> Checker<'a> {
    /// `written` has, for each global region, the bytes that hold something; the launch's stores are added.
    pub fn new(program: &'a Program, written: Vec<&'a mut ByteSet>) -> Checker<'a> {
        let (races, unwritten) = (Races::new(program), Unwritten::new(program, written));
        Checker { program, races, unwritten, findings: Findings::default(), has_faulted: false }
    }

    /// `is_complete` says whether every group ran to its end.
    pub fn finish(self, is_complete: bool, fault: Option<&Finding>) -> Vec<Finding> {
        let mut findings = self.findings.into_list();
        // Those who skipped a barrier go on to race and to read too early, which mending the barrier also mends.
        let divergence = fault.filter(|fault| fault.diagnostic.code == Code::BarrierDivergence);
        if let Some(&Side { item, pc, .. }) = divergence.and_then(|fault| fault.sides.first()) {
            // But where a loop's end depends on memory, a race within it may be what parted them.
            let deciding =
                self.program.loops.iter().find(|info| info.bound == Bound::Shared && info.body.contains(&pc));
            findings.retain(|finding| {
                let is_cause = finding.diagnostic.code == Code::DataRace
                    && deciding.is_some_and(|info| finding.sides.iter().all(|side| info.body.contains(&side.pc)));
                let is_in_group = finding.sides.iter().all(|side| side.item.group == item.group);
                is_cause || !is_in_group || finding.sides.iter().all(|side| side.pc < pc)
            });
        }
        // Whether a racing read comes too early depends on the schedule, and the race says it all.
        let races = findings.iter().filter(|finding| finding.diagnostic.code == Code::DataRace);
        let races = races.filter(|race| race.diagnostic.is_error());
        let racing: Vec<u32> = races.flat_map(|race| &race.sides).map(|side| self.program.line(side.pc)).collect();
        findings.retain(|finding| {
            finding.diagnostic.code != Code::UninitializedRead
                || !racing.iter().any(|&line| finding.is_on_line(self.program, line))
        });
        if self.races.has_given_up() {
            findings.push(Finding::new(wording::too_many_events(self.program), []));
        }
        if is_complete && !self.has_faulted && racing.is_empty() {
            findings.extend(self.unwritten.outputs());
        }
        findings
    }
}

impl Observer for Checker<'_> {
    fn accessed(&mut self, access: &Accessed) {
        self.unwritten.accessed(access, (!self.has_faulted).then_some(&mut self.findings));
        if !self.has_faulted {
            self.races.accessed(access, &mut self.findings);
        }
    }

    fn group_started(&mut self, group: &GroupId) {
        self.races.group_started(group);
        self.unwritten.group_started(group);
    }

    fn ordered(&mut self, group: &GroupId, ordering: Ordering) {
        self.races.ordered(group, ordering);
    }

    fn grid_synced(&mut self) {
        self.races.grid_synced();
    }

    fn faulted(&mut self) {
        self.has_faulted = true;
    }
}
