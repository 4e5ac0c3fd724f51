//! Feeds a launch's accesses to the shadows of its regions, and reports what they find.

use super::order::{Clock, FlagCell, Releases};
use super::shadow::{Cells, Conflict, Shadow, Viewpoint};
use super::stamp::{Layout, Stamp};
use crate::scalar::AtomicOp;
use crate::sim::findings::{Findings, Harm, Side};
use crate::sim::geometry::Item;
use crate::sim::lanes::{WIDTH, every, lanes, select};
use crate::sim::memory::Home;
use crate::sim::observer::{Accessed, GroupId, Ordering, in_slot};
use crate::sim::program::{Instruction, Pc, Program, Touch};
use crate::source::limits;

/// With a plane for each line, every pair of lines that race is found. Past this many cells in all, or this many
/// planes, lines share: each racing cell is still found, but perhaps for only some of its lines.
const CELLS_FOR_PLANES_BY_LINE: usize = 1 << 24;
const MOST_PLANES: usize = 16;

/// How a region is shadowed.
struct Plan {
    /// Empty if nothing can race there.
    planes: Vec<Touch>,
    /// A cell has `1 << cell_shift` bytes: no access covers a part of one.
    cell_shift: u32,
    is_local: bool,
}

#[derive(Default)]
struct GroupState {
    clock: Clock,
    /// By region; only those of local memory are used.
    shadows: Vec<Shadow>,
}

pub(super) struct Races<'a> {
    program: &'a Program,
    layout: Layout,
    plans: Vec<Plan>,
    plane_of_site: Vec<usize>,
    /// Whether anything but barriers orders accesses.
    has_fine_order: bool,
    shadows: Vec<Shadow>,
    groups: Vec<GroupState>,
    releases: Releases,
    conflicts: Vec<Conflict>,
    has_given_up: bool,
}

impl<'a> Races<'a> {
    pub fn new(program: &'a Program) -> Races<'a> {
        let mut plane_of_site = vec![0; program.sites.len()];
        let plans: Vec<Plan> =
            (0..program.regions.len()).map(|region| plan(program, region, &mut plane_of_site)).collect();
        let has = |test: fn(&Instruction) -> bool| program.code.iter().any(test);
        let has_locks =
            has(|code| matches!(code, Instruction::Fence)) && program.sites.iter().any(|site| site.acquires);
        let geometry = &program.geometry;
        Races {
            program,
            layout: Layout::new(geometry.group_count(), geometry.group_size(), program.sites.len()),
            shadows: shadows(&plans),
            plans,
            plane_of_site,
            has_fine_order: has_locks || has(|code| matches!(code, Instruction::Warp(warp) if warp.op.is_none())),
            groups: vec![],
            releases: Releases::default(),
            conflicts: vec![],
            has_given_up: false,
        }
    }

    pub fn has_given_up(&self) -> bool {
        self.has_given_up
    }

    pub fn group_started(&mut self, group: &GroupId) {
        let make = || GroupState { shadows: shadows(&self.plans), ..GroupState::default() };
        let state = in_slot(&mut self.groups, group.slot, make);
        state.clock =
            Clock::new(group.number, if self.has_fine_order { self.program.geometry.group_size() } else { 0 });
        state.shadows.iter_mut().for_each(Shadow::clear);
        self.has_given_up |= !self.layout.holds(group.number, 0);
    }

    pub fn ordered(&mut self, group: &GroupId, ordering: Ordering) {
        let clock = &mut self.groups[group.slot].clock;
        match ordering {
            Ordering::Barrier => clock.pass_barrier(),
            Ordering::WarpBarrier { first_item, members } => clock.pass_warp_barrier(first_item, members),
            Ordering::Fence { first_item, mask } if self.has_fine_order => clock.pass_fence(first_item, mask),
            Ordering::Fence { .. } => {}
        }
        self.has_given_up |= !self.layout.holds(clock.group, clock.tick);
    }

    pub fn grid_synced(&mut self) {
        self.shadows.iter_mut().for_each(Shadow::clear);
    }

    pub fn accessed(&mut self, access: &Accessed, findings: &mut Findings) {
        if self.has_given_up {
            return;
        }
        if !self.plans[access.site.region].planes.is_empty() {
            self.shadow(access, findings);
        }
        if self.has_fine_order && access.site.touch == Touch::Atomic {
            self.synchronise(access);
        }
    }

    fn shadow(&mut self, access: &Accessed, findings: &mut Findings) {
        let (program, layout, site) = (self.program, self.layout, access.site);
        let (plan, plane) = (&self.plans[site.region], self.plane_of_site[access.site_index as usize]);
        let GroupState { clock, shadows } = &mut self.groups[access.group.slot];
        let shadow = if plan.is_local { &mut shadows[site.region] } else { &mut self.shadows[site.region] };
        let (releases, conflicts) = (&self.releases, &mut self.conflicts);
        let follows = |later: Stamp, earlier: Stamp| releases.orders(layout, clock, later, earlier);
        let view = Viewpoint {
            layout,
            stamp: layout.with_item(layout.stamp(clock.group, clock.tick, access.site_index), access.wave.first_item()),
            barrier: layout.boundary(clock.group, clock.barrier),
            follows: self.has_fine_order.then_some(&follows),
        };
        let changing = match site.touch.writes() {
            true => select(
                access.mask,
                #[inline(always)]
                |lane| access.before[lane] != access.after[lane],
            ),
            false => 0,
        };
        let mut cells = Cells { mask: access.mask, numbers: [0; WIDTH], changing };
        for part in 0..site.dtype.size() >> plan.cell_shift {
            every(|lane| cells.numbers[lane] = (access.offsets[lane] >> plan.cell_shift).wrapping_add(part));
            shadow.access(&cells, plane, &view, conflicts);
            if !conflicts.is_empty() {
                report(program, layout, access, part << plan.cell_shift, conflicts, findings);
            }
        }
    }

    fn synchronise(&mut self, access: &Accessed) {
        let (region, clock) = (access.site.region, &mut self.groups[access.group.slot].clock);
        let within = self.plans[region].is_local.then_some(clock.group);
        for lane in lanes(access.mask) {
            let (item, cell) = (access.item(lane).local, FlagCell { region, offset: access.offsets[lane], within });
            if access.site.acquires {
                self.releases.acquire(clock, item, cell);
            }
            if access.before[lane] != access.after[lane] {
                self.releases.release(clock, item, cell);
            }
        }
        self.has_given_up |= self.releases.count() > limits::CHECKED_RELEASES;
    }
}

/// The conflicts are at the byte that is `within` each lane's cell.
#[cold]
fn report(
    program: &Program,
    layout: Layout,
    access: &Accessed,
    within: usize,
    conflicts: &mut Vec<Conflict>,
    findings: &mut Findings,
) {
    for Conflict { lane, earlier, equal_writes } in conflicts.drain(..) {
        let later = Side { item: access.item(lane), pc: access.site.pc, offset: Some(access.offsets[lane] + within) };
        let item = Item { group: layout.group(earlier), local: layout.item(earlier) };
        let earlier = Side { item, pc: program.sites[layout.site(earlier) as usize].pc, ..later };
        let harm = match is_guess(program, earlier.pc, later.pc) || is_guess(program, later.pc, earlier.pc) {
            true => Harm::StaleGuess,
            false if equal_writes => Harm::EqualWrites,
            false => Harm::Result,
        };
        findings.race(program, [earlier, later], harm);
    }
}

/// Whether `read` fetches the value that a loop then tries to swap, as in every home-made atomic. A lock differs in
/// that it expects a constant.
fn is_guess(program: &Program, read: Pc, swap: Pc) -> bool {
    let Some(atomic) = program.atomic_at(swap).filter(|atomic| atomic.op == AtomicOp::CompareExchange) else {
        return false;
    };
    let (before, site) = (&program.sites[..atomic.site as usize], &program.sites[atomic.site as usize]);
    let last_read = before.iter().rfind(|other| other.region == site.region && other.touch == Touch::Read);
    site.acquires
        && last_read.is_some_and(|last| last.pc == read)
        && program.loops.iter().any(|info| info.body.contains(&swap))
        && program.constants.iter().all(|&(register, _)| register != atomic.expected)
}

fn shadows(plans: &[Plan]) -> Vec<Shadow> {
    plans.iter().map(|plan| Shadow::new(plan.planes.iter().copied(), plan.is_local)).collect()
}

fn plan(program: &Program, region: usize, plane_of_site: &mut [usize]) -> Plan {
    let sites = || program.sites.iter().enumerate().filter(|(_, site)| site.region == region);
    let alignment = sites().fold(0, |bits, (_, site)| bits | site.dtype.size() | site.origin);
    let (home, cell_shift) = (&program.regions[region].home, alignment.trailing_zeros().min(3));
    let mut plan = Plan { planes: vec![], cell_shift, is_local: *home == Home::Local };
    let has = |touch| sites().any(|(_, site)| site.touch == touch);
    if !matches!(home, Home::Global | Home::Local) || !(has(Touch::Write) || has(Touch::Read) && has(Touch::Atomic)) {
        return plan;
    }
    let cells = (program.regions[region].bytes >> cell_shift).max(1);
    let most = (CELLS_FOR_PLANES_BY_LINE / cells).min(MOST_PLANES);
    let mut classes: Vec<(Touch, u32)> = Vec::new();
    for (index, site) in sites() {
        let class = (site.touch, program.line(site.pc));
        let is_full = classes.len() >= most;
        let shared = classes.iter().rposition(|known| *known == class || is_full && known.0 == class.0);
        plane_of_site[index] = classes.iter().position(|known| *known == class).or(shared).unwrap_or_else(|| {
            classes.push(class);
            classes.len() - 1
        });
    }
    plan.planes = classes.into_iter().map(|(touch, _)| touch).collect();
    plan
}
