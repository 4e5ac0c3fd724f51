//! Reads of memory that nothing has written, and outputs that a launch leaves partly unwritten.

use crate::array::ByteSet;
use crate::ir::{Memory, MemoryId, Table};
use crate::scalar::AtomicOp;
use crate::sim::findings::{Finding, Findings, Side};
use crate::sim::lanes::{self, each, select};
use crate::sim::memory::Home;
use crate::sim::observer::{Accessed, GroupId, in_slot};
use crate::sim::program::{Instruction, Program, Site, Touch};
use crate::sim::wording;

/// The stores to an argument that the kernel does not read.
#[derive(Clone, Copy)]
struct Stores {
    count: u64,
    lowest: usize,
    highest: usize,
}

pub(super) struct Unwritten<'a> {
    program: &'a Program,
    globals: Vec<&'a mut ByteSet>,
    /// For each global region, whether it held nothing when the launch began.
    was_blank: Vec<bool>,
    /// By slot, then by region.
    groups: Vec<Vec<ByteSet>>,
    stores: Table<Memory, Stores>,
}

/// Adds the cells of an access to `set`, neighbours at once.
pub(in crate::sim) fn insert_cells(set: &mut ByteSet, access: &Accessed) {
    if set.is_all() {
        return;
    }
    let (size, start) = (access.site.dtype.size(), access.offsets[lanes::first(access.mask)]);
    let mut run = start..start;
    each(
        access.mask,
        #[inline(always)]
        |lane| {
            let offset = access.offsets[lane];
            if offset != run.end {
                set.insert(std::mem::replace(&mut run, offset..offset));
            }
            run.end += size;
        },
    );
    set.insert(run);
}

/// For each region, the bytes that a group has written when it starts. Only local and private memory lack any.
pub(in crate::sim) fn blank_memory(program: &Program) -> impl Iterator<Item = ByteSet> {
    program.regions.iter().map(|region| match region.home {
        Home::Local => ByteSet::none(region.bytes),
        Home::Private => ByteSet::none(region.bytes * program.geometry.group_size() as usize),
        Home::Global | Home::Constant(_) => ByteSet::all(0),
    })
}

impl<'a> Unwritten<'a> {
    pub fn new(program: &'a Program, globals: Vec<&'a mut ByteSet>) -> Unwritten<'a> {
        let was_blank = globals.iter().map(|written| written.is_none()).collect();
        let stores = program.views.map(|_| Stores { count: 0, lowest: usize::MAX, highest: 0 });
        Unwritten { program, globals, was_blank, groups: vec![], stores }
    }

    pub fn group_started(&mut self, group: &GroupId) {
        let sets = in_slot(&mut self.groups, group.slot, Vec::new);
        sets.clear();
        sets.extend(blank_memory(self.program));
    }

    pub fn accessed(&mut self, access: &Accessed, findings: Option<&mut Findings>) {
        let (program, site) = (self.program, access.site);
        let written = match self.globals.get_mut(site.region) {
            Some(written) => &mut **written,
            None => &mut self.groups[access.group.slot][site.region],
        };
        if let Some(findings) = findings.filter(|_| !written.is_all() && reads(program, site)) {
            let last = site.dtype.size() - 1;
            let holds = |offset: usize| written.contains(offset) && written.contains(offset + last);
            let blank = select(access.mask, |lane| !holds(access.offsets[lane]));
            if blank != 0 {
                let lane = lanes::first(blank);
                let side = Side { item: access.item(lane), pc: site.pc, offset: Some(access.offsets[lane]) };
                findings.remark(program, side, blank.count_ones(), wording::UNINITIALIZED_READ);
            }
        }
        if site.touch.writes() {
            insert_cells(written, access);
        }
        if is_output(program, site) {
            let stores = &mut self.stores[site.memory];
            stores.count += u64::from(access.mask.count_ones());
            each(access.mask, |lane| {
                stores.lowest = stores.lowest.min(access.offsets[lane]);
                stores.highest = stores.highest.max(access.offsets[lane]);
            });
        }
    }

    /// A note for each output with elements that were probably meant to be written.
    pub fn outputs(&self) -> Vec<Finding> {
        let program = self.program;
        let note = |memory: MemoryId| {
            let store = program.sites.iter().find(|site| site.memory == memory && is_output(program, site))?;
            let (missing, first) = match self.was_blank[store.region] {
                true => self.blank_elements(memory)?,
                false => self.unreached_tail(memory).or_else(|| self.unreached_margin(memory))?,
            };
            Some(wording::unwritten_output(program, store, missing, first))
        };
        program.views.ids().filter_map(note).collect()
    }

    /// How many elements of a fresh array still hold nothing, and the offset of the first.
    fn blank_elements(&self, memory: MemoryId) -> Option<(usize, usize)> {
        let view = &self.program.views[memory];
        let written = &self.globals[view.region];
        if written.is_all() {
            return None;
        }
        let mut blank = view.offsets().filter(|&offset| !written.contains(offset));
        blank.next().map(|first| (1 + blank.count(), first))
    }

    /// The same for an array with earlier contents, if each work-item wrote once and they ran out before its end.
    fn unreached_tail(&self, memory: MemoryId) -> Option<(usize, usize)> {
        let (view, stores, geometry) = (&self.program.views[memory], self.stores[memory], &self.program.geometry);
        let items = geometry.group_count().saturating_mul(geometry.group_size().into());
        let (size, next) = (view.dtype.size(), stores.highest + view.dtype.size());
        let is_prefix = stores.lowest == view.origin && ((next - view.origin) / size) as u64 == items;
        let missing = (view.size() as u64).saturating_sub(items) as usize;
        let falls_short = items > 1 && stores.count == items && is_prefix && missing > 0;
        (falls_short && view.index_of(next).is_some()).then_some((missing, next))
    }

    /// The same for a launch of several axes, if it filled a corner of the array and ran out along one of them.
    fn unreached_margin(&self, memory: MemoryId) -> Option<(usize, usize)> {
        let (view, stores, geometry) = (&self.program.views[memory], self.stores[memory], &self.program.geometry);
        if geometry.rank < 2 || geometry.rank != view.shape.len() || stores.lowest != view.origin {
            return None;
        }
        let corner: Vec<u64> = view.index_of(stores.highest)?.iter().map(|index| index + 1).collect();
        let reaches = |count: u64| {
            (0..geometry.rank).any(|axis| count == u64::from(geometry.groups[axis]) * u64::from(geometry.local[axis]))
        };
        let short = (0..corner.len()).rfind(|&axis| corner[axis] < view.shape[axis] as u64 && reaches(corner[axis]))?;
        let first = corner[short] as usize * view.shape[short + 1..].iter().product::<usize>();
        let is_filled = stores.count > 1 && stores.count == corner.iter().product::<u64>();
        is_filled.then(|| (view.size() - stores.count as usize, view.offset_of(first)))
    }
}

#[inline(always)]
fn is_output(program: &Program, site: &Site) -> bool {
    let region = &program.regions[site.region];
    site.touch == Touch::Write && region.home == Home::Global && !region.is_read
}

/// Whether the cell's old value matters.
fn reads(program: &Program, site: &Site) -> bool {
    match &program.code[site.pc as usize] {
        Instruction::Atomic(atomic) => atomic.op != AtomicOp::Exchange || site.acquires,
        _ => site.touch == Touch::Read && !site.is_idle,
    }
}
