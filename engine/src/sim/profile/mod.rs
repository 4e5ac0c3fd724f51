//! The profile: counts a launch's instructions and memory requests, and gathers them by line.
//! It only listens, and needs the lanes of each warp to stay in lock-step.

mod request;

use std::collections::BTreeMap;

use self::request::Request;
use super::insight::{AccessProfile, Counts, LineProfile, MemorySpace, Profile, Traffic};
use super::lanes::{WIDTH, each};
use super::observer::{Accessed, GroupId, Observer, in_slot};
use super::operation::Operation;
use super::program::{Instruction, Program, Site, Touch};
use super::wave::Wave;
use super::wording;
use crate::scalar::{BinaryOp, DType, MathFn, UnaryOp};

pub(super) struct Profiler<'a> {
    program: &'a Program,
    /// By instruction.
    counts: Vec<Counts>,
    /// By site, with the lanes' offsets.
    costliest: Vec<Option<(Request, Vec<Option<u64>>)>>,
    /// By slot, then by work-item.
    traffic: Vec<Vec<Traffic>>,
    busiest: Traffic,
}

impl<'a> Profiler<'a> {
    pub fn new(program: &'a Program) -> Profiler<'a> {
        let (counts, costliest) = (vec![Counts::default(); program.code.len()], vec![None; program.sites.len()]);
        Profiler { program, counts, costliest, traffic: vec![], busiest: Traffic::default() }
    }

    pub fn finish(self, counted_groups: u64) -> Profile {
        let program = self.program;
        let mut lines: BTreeMap<u32, LineProfile> = BTreeMap::new();
        let mut total = Counts::default();
        for (place, &counts) in program.places.iter().zip(&self.counts).filter(|(_, counts)| counts.lanes > 0) {
            total += counts;
            if place.line > 0 {
                let (line, text) = (place.line, || wording::line_text(program, place.span));
                let blank = || LineProfile { line, text: text(), counts: Counts::default(), accesses: vec![] };
                lines.entry(line).or_insert_with(blank).counts += counts;
            }
        }
        for (site, costliest) in program.sites.iter().zip(self.costliest) {
            if let (Some(line), Some((request, offsets))) = (lines.get_mut(&program.line(site.pc)), costliest) {
                keep_costliest(&mut line.accesses, describe(program, site, request, offsets));
            }
        }
        Profile {
            kernel: program.kernel.name.to_string(),
            launches: 1,
            group_size: program.geometry.group_size(),
            groups: program.geometry.group_count(),
            counted_groups,
            total,
            busiest: self.traffic.into_iter().flatten().fold(self.busiest, Traffic::max),
            lines: lines.into_values().collect(),
        }
    }
}

fn describe(program: &Program, site: &Site, request: Request, offsets: Vec<Option<u64>>) -> AccessProfile {
    let text = program.source.as_ref().map_or("", |source| source.slice(program.span(site.pc)));
    AccessProfile {
        text: if text.is_empty() { &site.name } else { text }.to_owned(),
        verb: wording::short_verb(site.touch).to_owned(),
        space: program.regions[site.region].home.space(),
        element_bytes: site.dtype.size() as u32,
        offsets,
        cost: request.cost,
        least_cost: request.least_cost,
    }
}

/// A function that is inlined twice, or a launch that is repeated, gives one subscript several requests.
fn keep_costliest(accesses: &mut Vec<AccessProfile>, new: AccessProfile) {
    match accesses.iter_mut().find(|known| (&known.text, &known.verb) == (&new.text, &new.verb)) {
        Some(known) if new.cost - new.least_cost > known.cost - known.least_cost => *known = new,
        Some(_) => {}
        None => accesses.push(new),
    }
}

/// Adds another launch of the same kernel.
pub(super) fn merge(sum: &mut Profile, new: Profile) {
    sum.launches += new.launches;
    sum.groups = sum.groups.saturating_add(new.groups);
    sum.counted_groups += new.counted_groups;
    sum.total += new.total;
    sum.busiest = sum.busiest.max(new.busiest);
    for line in new.lines {
        match sum.lines.binary_search_by_key(&line.line, |known| known.line) {
            Ok(at) => {
                sum.lines[at].counts += line.counts;
                line.accesses.into_iter().for_each(|access| keep_costliest(&mut sum.lines[at].accesses, access));
            }
            Err(at) => sum.lines.insert(at, line),
        }
    }
}

/// The type that an operation computes in, and how many operations it stands for. Moves and tests are not arithmetic.
fn arithmetic(operation: &Operation) -> Option<(DType, u64)> {
    match *operation {
        Operation::Unary(UnaryOp::Opaque, _) | Operation::Unary(_, DType::Bool) => None,
        Operation::Binary(BinaryOp::And | BinaryOp::Or | BinaryOp::Xor, DType::Bool) => None,
        Operation::Math(MathFn::Fma, dtype) => Some((dtype, 2)),
        Operation::Unary(_, dtype) | Operation::Binary(_, dtype) | Operation::Math(_, dtype) => Some((dtype, 1)),
        Operation::Copy | Operation::Compare(..) | Operation::Select | Operation::Cast(..) | Operation::Join => None,
        Operation::Half { .. } | Operation::Lookup(_) | Operation::Trips(_) => None,
    }
}

impl Observer for Profiler<'_> {
    fn follows_instructions(&self) -> bool {
        true
    }

    fn instruction(&mut self, _group: &GroupId, wave: &Wave) {
        let (pc, mask) = (wave.active.pc as usize, wave.active.mask);
        let (counts, active) = (&mut self.counts[pc], u64::from(mask.count_ones()));
        counts.active_lanes += active;
        counts.lanes += WIDTH as u64;
        match &self.program.code[pc] {
            Instruction::Compute(compute) if self.program.places[pc].is_written => {
                match arithmetic(&compute.operation) {
                    Some((dtype, operations)) if dtype.is_float() => counts.float_operations += active * operations,
                    Some((_, operations)) => counts.integer_operations += active * operations,
                    None => {}
                }
            }
            &Instruction::Branch { condition, .. } => {
                let taken = wave.registers.truth(condition, mask);
                counts.branches += 1;
                counts.divergent_branches += u64::from(taken != 0 && taken != mask);
            }
            Instruction::Barrier(_) => counts.barriers += 1,
            _ => {}
        }
    }

    fn accessed(&mut self, access: &Accessed) {
        let (site, active) = (access.site, u64::from(access.mask.count_ones()));
        let (counts, space) = (&mut self.counts[site.pc as usize], self.program.regions[site.region].home.space());
        let request = match space {
            MemorySpace::Global => Request::of_segments(access),
            MemorySpace::Local => Request::of_banks(access),
            MemorySpace::Private | MemorySpace::Constant => return,
        };
        if space == MemorySpace::Global {
            counts.global_bytes += active * site.dtype.size() as u64;
            counts.requests += 1;
            counts.segments += u64::from(request.cost);
            counts.least_segments += u64::from(request.least_cost);
        } else {
            counts.local_requests += 1;
            counts.bank_conflicts += u64::from(request.excess());
        }
        let (total, own): (_, fn(&mut Traffic) -> &mut u64) = match (site.touch, space) {
            (Touch::Read, MemorySpace::Global) => (&mut counts.global_reads, |own| &mut own.global_reads),
            (Touch::Write, MemorySpace::Global) => (&mut counts.global_writes, |own| &mut own.global_writes),
            (Touch::Read, _) => (&mut counts.local_reads, |own| &mut own.local_reads),
            (Touch::Write, _) => (&mut counts.local_writes, |own| &mut own.local_writes),
            (Touch::Atomic, _) => {
                counts.global_atomics += active * u64::from(space == MemorySpace::Global);
                counts.collisions += active - u64::from(request.cells);
                (&mut counts.atomics, |own| &mut own.atomics)
            }
        };
        *total += active;
        let items = &mut self.traffic[access.group.slot][access.wave.first_item() as usize..];
        each(access.mask, |lane| *own(&mut items[lane]) += 1);

        let costliest = &mut self.costliest[access.site_index as usize];
        if costliest.as_ref().is_none_or(|(known, _)| request.rank() > known.rank()) {
            let offset = |lane: usize| (access.mask >> lane & 1 == 1).then(|| access.offsets[lane] as u64);
            *costliest = Some((request, (0..WIDTH).map(offset).collect()));
        }
    }

    fn group_started(&mut self, group: &GroupId) {
        let size = self.program.geometry.group_size() as usize;
        let items = in_slot(&mut self.traffic, group.slot, || vec![Traffic::default(); size]);
        self.busiest = items.iter_mut().map(std::mem::take).fold(self.busiest, Traffic::max);
    }
}
