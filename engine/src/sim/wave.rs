//! Up to 32 work-items that run in lock-step, and where each of them is.

use super::lanes::{Lanes, Mask, Registers, WIDTH};
use super::program::{Pc, Program};

/// Lanes that are at one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Strand {
    pub pc: Pc,
    pub mask: Mask,
}

const NOWHERE: Strand = Strand { pc: Pc::MAX, mask: 0 };

/// A loop's control variables at the end of an earlier turn.
#[derive(Clone, Default)]
pub(super) struct LoopState {
    pub turns: u32,
    /// The lanes that `control` speaks for.
    pub sampled: Mask,
    pub control: Vec<Lanes>,
    /// How many stores had changed memory by then.
    pub changes: u64,
}

#[derive(Clone)]
pub(super) struct Wave {
    /// Its place in the group.
    pub index: usize,
    pub present: Mask,
    pub registers: Registers,
    /// The lanes that run next; none, if all are waiting or done.
    pub active: Strand,
    /// Lanes that are ready but further on, nearest last.
    parked: Vec<Strand>,
    /// Where the nearest of those are.
    join: Pc,
    /// Lanes that let every other work-item of the group run before they go on.
    pub yielded: Vec<Strand>,
    pub at_barrier: Vec<Strand>,
    pub at_warp_operation: Vec<Strand>,
    /// Lanes that left by `return`, and where.
    pub returned: Vec<Strand>,
    /// Lanes that ran off the kernel's end.
    pub ended: Mask,
    /// Lanes that are not done.
    pub live: Mask,
    pub calls: Vec<Pc>,
    pub loops: Vec<LoopState>,
}

impl Wave {
    pub fn new(program: &Program, index: usize) -> Wave {
        let present = program.geometry.present(index);
        let mut registers = Registers::new(program.register_count, present);
        program.constants.iter().for_each(|&(register, bits)| registers.fill(register, present, bits));
        Wave {
            index,
            present,
            registers,
            active: NOWHERE,
            parked: vec![],
            join: Pc::MAX,
            yielded: vec![],
            at_barrier: vec![],
            at_warp_operation: vec![],
            returned: vec![],
            ended: 0,
            live: 0,
            calls: vec![],
            loops: vec![LoopState::default(); program.loops.len()],
        }
    }

    /// Starts a wave that is new or done.
    pub fn start(&mut self, program: &Program) {
        program.variables.clone().for_each(|variable| self.registers.fill(variable, self.present, 0));
        self.active = Strand { pc: program.entry, mask: self.present };
        self.returned.clear();
        (self.ended, self.live) = (0, self.present);
    }

    /// The number, within the group, of the work-item in lane 0.
    pub fn first_item(&self) -> u32 {
        (self.index * WIDTH) as u32
    }

    /// The active lanes go to `pc`, where others may join them; lanes that are further back run first.
    #[inline(always)]
    pub fn go_to(&mut self, pc: Pc) {
        self.active.pc = pc;
        if pc >= self.join {
            self.park(self.active);
            self.resume();
        }
    }

    /// The active lanes in `leaving` go forward to `pc`, and the others to the next instruction.
    #[inline(always)]
    pub fn branch(&mut self, leaving: Mask, pc: Pc) {
        if leaving == self.active.mask {
            return self.go_to(pc);
        }
        if leaving != 0 {
            self.active.mask &= !leaving;
            self.park(Strand { pc, mask: leaving });
        }
        self.go_to(self.active.pc + 1);
    }

    /// Takes lanes out of the active ones. If none is left, the nearest parked ones take over.
    pub fn withdraw(&mut self, mask: Mask) -> Strand {
        let strand = Strand { pc: self.active.pc, mask };
        self.active.mask &= !mask;
        if self.active.mask == 0 {
            self.resume();
        }
        strand
    }

    /// Lanes that were waiting can run again.
    pub fn wake(&mut self, strand: Strand) {
        if self.active.mask != 0 {
            self.park(self.active);
        }
        self.park(strand);
        self.resume();
    }

    /// The lanes that can run, active or not.
    pub fn ready(&self) -> impl Iterator<Item = Strand> {
        self.parked.iter().copied().chain([self.active])
    }

    fn park(&mut self, strand: Strand) {
        let at = self.parked.partition_point(|parked| parked.pc > strand.pc);
        match self.parked.get_mut(at) {
            Some(parked) if parked.pc == strand.pc => parked.mask |= strand.mask,
            _ => self.parked.insert(at, strand),
        }
        self.join = self.join.min(strand.pc);
    }

    #[inline(always)]
    fn resume(&mut self) {
        self.active = self.parked.pop().unwrap_or(NOWHERE);
        self.join = self.parked.last().unwrap_or(&NOWHERE).pc;
    }
}

/// Adds lanes to a list that has one entry for each instruction.
pub(super) fn gather(list: &mut Vec<Strand>, strand: Strand) {
    match list.iter_mut().find(|known| known.pc == strand.pc) {
        Some(known) => known.mask |= strand.mask,
        None => list.push(strand),
    }
}
