//! A kernel as register bytecode, with the arguments and sizes of one launch folded in.
//!
//! Code is laid out as it is written, with library functions before their callers. A wave always runs those of its
//! lanes that are furthest back, so lanes that a branch has parted meet again at the first place where they can.

use std::ops::Range;
use std::rc::Rc;

use super::geometry::Geometry;
use super::lanes::{Lanes, Register};
use super::memory::{Home, Region, View};
use super::operation::Compute;
use crate::ir::{GridValue, Kernel, Memory, MemoryId, Table, WarpOp};
use crate::scalar::{AtomicOp, DType};
use crate::source::{Code, Source, Span};

/// The position of an instruction.
pub(super) type Pc = u32;

pub(super) struct Program {
    pub kernel: Rc<Kernel>,
    pub source: Option<Rc<Source>>,
    pub geometry: Geometry,
    pub regions: Vec<Region>,
    pub views: Table<Memory, View>,
    pub code: Vec<Instruction>,
    /// One for each instruction.
    pub places: Vec<Place>,
    /// Where the kernel starts. All before it is library code.
    pub entry: Pc,
    pub sites: Vec<Site>,
    pub loops: Vec<Loop>,
    pub register_count: usize,
    pub constants: Vec<(Register, u64)>,
    /// The registers of the entry's variables, in their order.
    pub variables: Range<Register>,
    /// For each wave of a group and each axis: its lanes' local ids, and whether they are all one.
    pub local_ids: Vec<[(Lanes, bool); 3]>,
}

/// Where an instruction comes from.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub span: Span,
    /// 0 for library code. Where the text is not at hand, each expression counts as a line of its own.
    pub line: u32,
    /// Tells the copies of an inlined function apart.
    pub scope: u32,
    /// Whether this is arithmetic that the user wrote, not the upkeep of a loop or a call.
    pub is_written: bool,
}

#[derive(Debug)]
pub(super) enum Instruction {
    Compute(Compute),
    Id {
        target: Register,
        which: GridValue,
        axis: usize,
    },
    /// Warns if an integer divisor is zero.
    CheckDivisor(Register),
    Load {
        target: Register,
        site: u32,
    },
    Store {
        site: u32,
        value: Register,
    },
    Atomic(Box<Atomic>),
    /// Lanes whose condition is zero go forward to `otherwise`.
    Branch {
        condition: Register,
        otherwise: Pc,
    },
    Jump(Pc),
    EnterLoop(u32),
    /// Goes back to the start of this loop.
    Repeat(u32),
    Call(Pc),
    /// The one end of a library function.
    Return,
    /// The work-item is done: by the user's `return`, or by running off the end.
    Leave {
        explicit: bool,
    },
    Trap(Box<Trap>),
    Print(Vec<Piece>),
    Fence,
    Barrier(Box<Barrier>),
    Warp(Box<Warp>),
}

#[derive(Debug)]
pub(super) struct Atomic {
    pub target: Register,
    pub site: u32,
    pub op: AtomicOp,
    pub operand: Register,
    pub expected: Register,
}

#[derive(Debug)]
pub(super) struct Barrier {
    pub whole_grid: bool,
    /// The vote, and the register for the number of work-items whose vote is true.
    pub count: Option<(Register, Register)>,
    /// The turn of each loop around it, on which all must agree.
    pub turns: Vec<Register>,
}

#[derive(Debug)]
pub(super) struct Warp {
    /// `None` for a barrier of the warp.
    pub op: Option<WarpOp>,
    pub target: Register,
    pub members: Register,
    pub value: Register,
    pub lane: Register,
}

#[derive(Debug)]
pub(super) struct Trap {
    pub code: Code,
    pub message: Vec<Piece>,
    pub help: Option<String>,
}

#[derive(Debug)]
pub(super) enum Piece {
    Text(Rc<str>),
    /// With its `printf` conversion, if it has one.
    Value(Register, DType, Option<Rc<str>>),
}

#[derive(Debug)]
pub(super) struct Loop {
    /// From the start of its body to just after its `Repeat`.
    pub body: Range<Pc>,
    pub bound: Bound,
    /// The variables that decide when it ends.
    pub control: Vec<Register>,
}

/// What a loop's end depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// A count that is known, and within the fuel.
    Known,
    /// A count that is not.
    Counted,
    /// Its control variables alone: if a turn leaves them as they were, it never ends.
    Private,
    /// Also what other work-items do: it may be waiting for them.
    Shared,
}

/// One load, store or atomic in the text.
#[derive(Debug)]
pub(super) struct Site {
    pub pc: Pc,
    pub touch: Touch,
    pub memory: MemoryId,
    pub region: usize,
    pub origin: usize,
    pub name: Rc<str>,
    pub dtype: DType,
    pub base: Register,
    pub axes: Vec<Axis>,
    /// Whether this is an atomic whose result is used, and so may learn of another work-item's progress.
    pub acquires: bool,
    /// Whether this is a load whose value nothing looks at, so that it may find anything.
    pub is_idle: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub index: Register,
    pub index_type: DType,
    pub extent: Register,
    pub stride: Register,
    pub wraps: bool,
    /// Whether the index can differ between work-items or turns, so that a negative one may be a mistake.
    pub is_computed: bool,
}

/// What an access does to its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Touch {
    Read,
    Write,
    Atomic,
}

impl Touch {
    #[inline(always)]
    pub fn writes(self) -> bool {
        !matches!(self, Touch::Read)
    }

    #[inline(always)]
    pub fn can_race_with(self, other: Touch) -> bool {
        !matches!((self, other), (Touch::Read, Touch::Read) | (Touch::Atomic, Touch::Atomic))
    }
}

impl Instruction {
    /// The register that this sets as it runs, if it does so without waiting.
    pub fn target(&self) -> Option<Register> {
        match self {
            Instruction::Compute(compute) => Some(compute.target),
            Instruction::Id { target, .. } | Instruction::Load { target, .. } => Some(*target),
            Instruction::Atomic(atomic) => Some(atomic.target),
            _ => None,
        }
    }

    pub fn site(&self) -> Option<u32> {
        match self {
            Instruction::Load { site, .. } | Instruction::Store { site, .. } => Some(*site),
            Instruction::Atomic(atomic) => Some(atomic.site),
            _ => None,
        }
    }
}

impl Program {
    pub fn span(&self, pc: Pc) -> Span {
        self.places[pc as usize].span
    }

    pub fn line(&self, pc: Pc) -> u32 {
        self.places[pc as usize].line
    }

    /// The index, in a memory, of the element that holds the byte at `offset` of its region.
    pub fn index_of(&self, memory: MemoryId, offset: usize) -> Option<Vec<u64>> {
        self.views[memory].index_of(self.own_offset(memory, offset)?)
    }

    /// An offset into a memory's region, as one into a single work-item's part of it if it is private.
    pub fn own_offset(&self, memory: MemoryId, offset: usize) -> Option<usize> {
        let region = &self.regions[self.views[memory].region];
        if region.home == Home::Private { offset.checked_rem(region.bytes) } else { Some(offset) }
    }

    pub fn site_at(&self, pc: Pc) -> Option<&Site> {
        self.code[pc as usize].site().map(|site| &self.sites[site as usize])
    }

    /// False for a kernel that ndlab wrote itself.
    pub fn is_in_document(&self) -> bool {
        self.source.is_some() && self.places.iter().any(|place| place.line > 0)
    }

    /// Whether what a group does can depend on the groups that run before it.
    pub fn groups_interact(&self) -> bool {
        let is_exchanged = |region: &Region| region.home == Home::Global && region.is_read && region.is_written;
        self.syncs_grid() || self.regions.iter().any(is_exchanged)
    }

    #[inline(always)]
    pub fn barrier(&self, pc: Pc) -> Option<&Barrier> {
        if let Instruction::Barrier(barrier) = &self.code[pc as usize] { Some(barrier) } else { None }
    }

    pub fn atomic_at(&self, pc: Pc) -> Option<&Atomic> {
        if let Instruction::Atomic(atomic) = &self.code[pc as usize] { Some(atomic) } else { None }
    }

    pub fn syncs_grid(&self) -> bool {
        self.code.iter().any(|instruction| matches!(instruction, Instruction::Barrier(barrier) if barrier.whole_grid))
    }
}
