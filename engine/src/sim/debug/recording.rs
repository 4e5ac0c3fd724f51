//! A launch that can be run again, and the names of its cells.

use std::rc::Rc;

use crate::ir::MemoryId;
use crate::scalar::Scalar;
use crate::sim::findings::Finding;
use crate::sim::geometry::Item;
use crate::sim::insight::{Element, Incident, MemorySummary, RecordedLaunch, TracedAccess, Use};
use crate::sim::lanes::each;
use crate::sim::machine::Machine;
use crate::sim::memory::{Bytes, Home};
use crate::sim::observer::{Accessed, Observer};
use crate::sim::program::{Program, Site, Touch};
use crate::sim::wording;

pub(in crate::sim) struct Recording {
    pub program: Rc<Program>,
    pub ordinal: u64,
    /// Each global region, as the launch found it.
    pub globals: Vec<Rc<[u8]>>,
    pub seed: Option<u64>,
    /// Each has at least one side.
    pub findings: Vec<Finding>,
}

/// The global regions that a replay changes; the others are empty.
pub(super) type Scratch = Vec<Vec<u8>>;

/// One work-item's load, store or atomic.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub item: Item,
    pub site: u32,
    pub offset: usize,
    /// What it read, or what it left.
    pub bits: u64,
}

impl Contact {
    pub fn of(access: &Accessed, lane: usize) -> Contact {
        Contact {
            item: access.item(lane),
            site: access.site_index,
            offset: access.offsets[lane],
            bits: access.after[lane],
        }
    }

    pub fn each(access: &Accessed, mut visit: impl FnMut(Contact)) {
        each(access.mask, |lane| visit(Contact::of(access, lane)));
    }

    pub fn site<'a>(&self, program: &'a Program) -> &'a Site {
        &program.sites[self.site as usize]
    }

    pub fn kind(&self, program: &Program) -> Use {
        match self.site(program).touch {
            Touch::Read => Use::Read,
            Touch::Write => Use::Write,
            Touch::Atomic => Use::ReadWrite,
        }
    }

    pub fn element(&self, program: &Program) -> Option<Element> {
        element_at(program, self.site(program).memory, self.offset)
    }

    pub fn touches(&self, program: &Program, cell: &Cell) -> bool {
        let site = self.site(program);
        site.region == cell.region
            && self.offset < cell.offset + cell.bytes
            && cell.offset < self.offset + site.dtype.size()
    }

    pub fn describe(&self, program: &Program) -> TracedAccess {
        let site = self.site(program);
        TracedAccess {
            group: self.item.group,
            item: self.item.local,
            who: wording::item(program, self.item),
            line: program.line(site.pc),
            kind: self.kind(program),
            element: self.element(program).unwrap_or(Element { memory: site.memory.index() as u32, number: 0 }),
            cell: wording::element(program, site.memory, self.offset),
            value: Scalar::from_bits(site.dtype, self.bits).to_string(),
        }
    }
}

/// Where an element's bytes are.
pub(super) struct Cell {
    pub memory: MemoryId,
    pub region: usize,
    pub offset: usize,
    pub bytes: usize,
}

impl Cell {
    /// `item` chooses among the copies of a private memory.
    pub fn of(program: &Program, element: Element, item: u32) -> Option<Cell> {
        let (memory, view) = program.views.iter().nth(element.memory as usize)?;
        let number = usize::try_from(element.number).ok().filter(|&number| number < view.size())?;
        let region = &program.regions[view.region];
        let before = if region.home == Home::Private { item as usize * region.bytes } else { 0 };
        Some(Cell { memory, region: view.region, offset: before + view.offset_of(number), bytes: view.dtype.size() })
    }
}

fn element_at(program: &Program, memory: MemoryId, offset: usize) -> Option<Element> {
    let number = program.views[memory].number_of(program.own_offset(memory, offset)?)?;
    Some(Element { memory: memory.index() as u32, number: number as u64 })
}

impl Recording {
    pub(super) fn scratch(&self) -> Scratch {
        let regions = self.globals.iter().zip(&self.program.regions);
        regions.map(|(bytes, region)| if region.is_written { bytes.to_vec() } else { vec![] }).collect()
    }

    pub(super) fn machine<'a>(&'a self, scratch: &'a mut Scratch, observers: Vec<&'a mut dyn Observer>) -> Machine<'a> {
        let regions = self.globals.iter().zip(scratch).zip(&self.program.regions);
        let globals = regions.map(|((first, own), region)| match region.is_written {
            true => Bytes::Writable(own),
            false => Bytes::ReadOnly(first),
        });
        Machine::new(&self.program, globals.collect(), observers)
    }

    pub(super) fn summary(&self, number: usize) -> RecordedLaunch {
        let program = &*self.program;
        let memories = program.views.iter().map(|(memory, view)| MemorySummary {
            name: program.kernel.memories[memory].name.to_string(),
            space: program.regions[view.region].home.space(),
            shape: view.shape.iter().map(|&extent| extent as u64).collect(),
        });
        let incidents = self.findings.iter().map(|Finding { diagnostic, sides, .. }| Incident {
            code: diagnostic.code.to_string(),
            message: diagnostic.message.clone(),
            sides: sides.iter().map(|side| (side.item.group, side.item.local)).collect(),
            element: sides.first().and_then(|side| element_at(program, program.site_at(side.pc)?.memory, side.offset?)),
        });
        RecordedLaunch {
            number: number as u32,
            kernel: program.kernel.name.to_string(),
            ordinal: self.ordinal,
            groups: program.geometry.group_count(),
            group_size: program.geometry.group_size(),
            memories: memories.collect(),
            incidents: incidents.collect(),
        }
    }
}
