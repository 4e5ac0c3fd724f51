//! The interpreter: runs the instructions of one wave.

use std::fmt::Write;

use web_time::Instant;

use super::findings::{Finding, Findings};
use super::group::Shared;
use super::lanes::{self, Mask, lanes};
use super::memory::Bytes;
use super::observer::{Observer, Ordering};
use super::program::{Instruction, Pc, Piece, Program};
use super::shuffle::Dice;
use super::wave::{Wave, gather};
use super::wording;
use crate::ir::GridValue;
use crate::scalar::Scalar;
use crate::source::limits;

/// Instructions between two looks at the clock.
const CLOCK_INTERVAL: u64 = 1 << 16;

/// The launch cannot go on. If that is a fault, the machine holds it.
pub(super) struct Halt;

pub(super) type Flow<T = ()> = Result<T, Halt>;

/// All that decides how a launch goes on, beside its groups and its memory. A checkpoint copies it.
#[derive(Clone, Default)]
pub(super) struct Progress {
    /// Instructions that waves have run.
    pub work: u64,
    /// Stores that have changed memory.
    pub changes: u64,
    /// Rises with everything but waiting: those stores, finished lanes, and turns of loops that get somewhere.
    pub advances: u64,
    /// Turns that waves have made, in loops that burn fuel, since a work-item last finished.
    pub turns: u32,
    /// Lanes have yielded because they wait for a change.
    pub stalled: bool,
    /// Lanes have yielded because they may be waiting, and have been at it for long.
    pub overdue: bool,
    /// Breaks lock-step at random, if the schedule is seeded.
    pub dice: Option<Dice>,
}

pub(super) struct Machine<'a> {
    pub program: &'a Program,
    pub globals: Vec<Bytes<'a>>,
    pub observers: Vec<&'a mut dyn Observer>,
    pub progress: Progress,
    /// The work after which to give up.
    pub budget: u64,
    pub deadline: Option<Instant>,
    pub output: String,
    pub findings: Findings,
    pub fault: Option<Finding>,
    follows_instructions: bool,
    next_look: u64,
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, globals: Vec<Bytes<'a>>, observers: Vec<&'a mut dyn Observer>) -> Machine<'a> {
        Machine {
            program,
            globals,
            follows_instructions: observers.iter().any(|observer| observer.follows_instructions()),
            observers,
            progress: Progress::default(),
            budget: u64::MAX,
            deadline: None,
            output: String::new(),
            findings: Findings::default(),
            fault: None,
            next_look: 0,
        }
    }

    /// Runs a wave until each of its lanes waits or is done.
    pub fn run(&mut self, group: &mut Shared, wave: &mut Wave) -> Flow {
        while wave.active.mask != 0 {
            self.execute(group, wave)?;
        }
        Ok(())
    }

    /// Runs one instruction of a wave that has active lanes.
    #[inline(never)]
    pub fn step(&mut self, group: &mut Shared, wave: &mut Wave) -> Flow {
        self.execute(group, wave)
    }

    #[inline(always)]
    fn execute(&mut self, group: &mut Shared, wave: &mut Wave) -> Flow {
        let (program, pc, mask) = (self.program, wave.active.pc, wave.active.mask);
        self.progress.work += 1;
        if self.follows_instructions {
            self.observers.iter_mut().for_each(|observer| observer.instruction(&group.id, wave));
        }
        match &program.code[pc as usize] {
            Instruction::Compute(compute) => {
                compute.run(&mut wave.registers, mask);
                wave.go_to(pc + 1);
            }
            &Instruction::Branch { condition, otherwise } => {
                wave.branch(mask & !wave.registers.truth(condition, mask), otherwise);
            }
            &Instruction::Jump(to) => wave.go_to(to),
            &Instruction::Repeat(index) => self.repeat(group, wave, index as usize)?,
            &Instruction::Load { target, site } => self.load(group, wave, site, target)?,
            &Instruction::Store { site, value } => self.store(group, wave, site, value)?,
            Instruction::Atomic(atomic) => self.atomic(group, wave, atomic)?,
            &Instruction::Id { target, which, axis } => {
                self.id(group, wave, target, which, axis);
                wave.go_to(pc + 1);
            }
            &Instruction::CheckDivisor(divisor) => {
                let zeros = mask & !wave.registers.truth(divisor, mask);
                self.remark(group, wave, zeros, wording::DIVISION_BY_ZERO);
                wave.go_to(pc + 1);
            }
            &Instruction::EnterLoop(index) => {
                let state = &mut wave.loops[index as usize];
                (state.turns, state.sampled) = (0, state.sampled & !mask);
                wave.go_to(pc + 1);
            }
            &Instruction::Call(start) => {
                wave.calls.push(pc + 1);
                wave.go_to(start);
            }
            Instruction::Return => {
                let caller = wave.calls.pop().ok_or(Halt)?;
                wave.go_to(caller);
            }
            &Instruction::Leave { explicit } => self.leave(group, wave, explicit),
            Instruction::Trap(trap) => {
                let lane = lanes::first(mask);
                let message = render(&trap.message, wave, lane);
                return Err(self.fail(wording::trap(program, trap, message, group.side(wave, lane))));
            }
            Instruction::Print(pieces) => {
                self.print(group, wave, pieces);
                wave.go_to(pc + 1);
            }
            Instruction::Fence => {
                self.order(group, Ordering::Fence { first_item: wave.first_item(), mask });
                wave.go_to(pc + 1);
            }
            Instruction::Barrier(_) => {
                let strand = wave.withdraw(mask);
                gather(&mut wave.at_barrier, strand);
            }
            Instruction::Warp(warp) => self.arrive_at_warp_operation(group, wave, warp),
        }
        Ok(())
    }

    fn id(&self, group: &Shared, wave: &mut Wave, target: u32, which: GridValue, axis: usize) {
        let (mask, group_id) = (wave.active.mask, u64::from(group.id.axes[axis]));
        if which == GridValue::GroupId {
            return wave.registers.fill(target, mask, group_id);
        }
        let before = group_id * u64::from(self.program.geometry.local[axis]);
        let start = if which == GridValue::GlobalId { before } else { 0 };
        let (local_ids, are_equal) = &self.program.local_ids[wave.index][axis];
        if *are_equal {
            return wave.registers.fill(target, mask, start + local_ids[0]);
        }
        let ids = wave.registers.open(target, mask);
        lanes::each(mask, |lane| ids[lane] = start + local_ids[lane]);
    }

    fn leave(&mut self, group: &Shared, wave: &mut Wave, explicit: bool) {
        let strand = self.retire(group, wave, wave.active.mask);
        if explicit {
            gather(&mut wave.returned, strand);
        } else {
            wave.ended |= strand.mask;
        }
    }

    /// Ends some of the active lanes.
    pub fn retire(&mut self, group: &Shared, wave: &mut Wave, mask: Mask) -> super::wave::Strand {
        self.progress.advances += 1;
        self.progress.turns = 0;
        wave.live &= !mask;
        let strand = wave.withdraw(mask);
        if !wave.at_warp_operation.is_empty() {
            self.complete_warp_operations(group, wave);
        }
        strand
    }

    fn print(&mut self, group: &Shared, wave: &Wave, pieces: &[Piece]) {
        for lane in lanes(wave.active.mask) {
            if self.output.len() >= limits::SIM_PRINT_BYTES {
                return self.remark(group, wave, wave.active.mask >> lane << lane, wording::PRINT_LIMIT);
            }
            self.output += &render(pieces, wave, lane);
        }
    }

    pub fn order(&mut self, group: &Shared, ordering: Ordering) {
        self.observers.iter_mut().for_each(|observer| observer.ordered(&group.id, ordering));
    }

    /// Notes something that the lanes of `mask`, if any, do at the active instruction.
    #[inline(always)]
    pub fn remark(&mut self, group: &Shared, wave: &Wave, mask: Mask, word: wording::Remark) {
        if mask != 0 && self.fault.is_none() {
            let side = group.side(wave, lanes::first(mask));
            self.findings.remark(self.program, side, mask.count_ones(), word);
        }
    }

    /// Ends the launch. Only the first fault is kept, as later ones may be due to it.
    pub fn fail(&mut self, fault: Finding) -> Halt {
        self.fault.get_or_insert(fault);
        Halt
    }

    /// Halts if the budget or the time has run out.
    #[inline(always)]
    pub fn check_allowance(&mut self, at: Option<Pc>) -> Flow {
        if self.progress.work < self.next_look.min(self.budget) { Ok(()) } else { self.look_at_clock(at) }
    }

    #[cold]
    fn look_at_clock(&mut self, at: Option<Pc>) -> Flow {
        self.next_look = self.progress.work + CLOCK_INTERVAL;
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(self.fail(wording::out_of_time(self.program, at)));
        }
        if self.progress.work >= self.budget { Err(Halt) } else { Ok(()) }
    }
}

fn render(pieces: &[Piece], wave: &Wave, lane: usize) -> String {
    let mut text = String::new();
    for piece in pieces {
        match piece {
            Piece::Text(words) => text += words,
            Piece::Value(register, dtype, conversion) => {
                let value = Scalar::from_bits(*dtype, wave.registers.get(*register)[lane]);
                match conversion {
                    Some(conversion) => text += &crate::scalar::printf(conversion, value),
                    None => _ = write!(text, "{value}"),
                }
            }
        }
    }
    text
}
