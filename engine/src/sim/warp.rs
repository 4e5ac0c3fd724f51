//! Shuffles, votes and warp barriers. A lane waits until every unfinished lane of its mask has come to one.

use super::findings::Side;
use super::group::Shared;
use super::lanes::{self, Lanes, Mask, WIDTH, lanes, select};
use super::machine::Machine;
use super::observer::Ordering;
use super::program::{Instruction, Pc, Program, Warp};
use super::wave::{Strand, Wave, gather};
use super::wording;
use crate::ir::WarpOp;

fn operation(program: &Program, pc: Pc) -> Option<&Warp> {
    if let Instruction::Warp(warp) = &program.code[pc as usize] { Some(warp) } else { None }
}

/// The lanes that a lane at `pc` waits for.
pub(super) fn awaited(program: &Program, wave: &Wave, pc: Pc, lane: usize) -> Mask {
    let named = operation(program, pc).map_or(0, |warp| wave.registers.get(warp.members)[lane] as Mask);
    named & wave.live | 1 << lane
}

/// The lane whose value a shuffle gives to `lane`; `None` for a vote.
pub(super) fn source_lane(op: WarpOp, lane: usize, operand: u64) -> Option<usize> {
    let operand = operand as usize % WIDTH;
    let from = match op {
        WarpOp::Shuffle => operand,
        WarpOp::ShuffleUp => lane.wrapping_sub(operand),
        WarpOp::ShuffleDown => lane + operand,
        WarpOp::ShuffleXor => lane ^ operand,
        WarpOp::Ballot | WarpOp::MatchAny | WarpOp::ActiveMask => return None,
    };
    Some(if from < WIDTH { from } else { lane })
}

impl Machine<'_> {
    pub fn arrive_at_warp_operation(&mut self, group: &Shared, wave: &mut Wave, warp: &Warp) {
        let Strand { pc, mask } = wave.active;
        if warp.op == Some(WarpOp::ActiveMask) {
            wave.registers.fill(warp.target, mask, mask.into());
            return wave.go_to(pc + 1);
        }
        let members = wave.registers.get(warp.members);
        self.remark(group, wave, select(mask, |lane| members[lane] >> lane & 1 == 0), wording::NOT_IN_OWN_MASK);
        let strand = wave.withdraw(mask);
        gather(&mut wave.at_warp_operation, strand);
        self.complete_warp_operations(group, wave);
    }

    /// Lets those lanes go on whose partners have all arrived, at any operation of the same kind.
    pub fn complete_warp_operations(&mut self, group: &Shared, wave: &mut Wave) {
        let program = self.program;
        let mut waiting = std::mem::take(&mut wave.at_warp_operation);
        let at_operation = |strand: &Strand| Some((*strand, operation(program, strand.pc)?));
        for index in 0..waiting.len() {
            let Some((_, Warp { op: kind, .. })) = at_operation(&waiting[index]) else { continue };
            let alike = || waiting.iter().filter_map(at_operation).filter(|(_, warp)| warp.op == *kind);
            let (mut members, mut values, mut ready) = ([0; WIDTH], [0; WIDTH], 0);
            for (strand, warp) in alike() {
                ready |= strand.mask;
                for lane in lanes(strand.mask) {
                    members[lane] = awaited(program, wave, strand.pc, lane);
                    values[lane] = wave.registers.get(warp.value)[lane];
                }
            }
            while let lacking @ 1.. = select(ready, |lane| members[lane] & !ready != 0) {
                ready &= !lacking;
            }
            for (strand, warp) in alike().filter(|(strand, _)| strand.mask & ready != 0) {
                let strand = Strand { mask: strand.mask & ready, ..strand };
                self.exchange(group, wave, strand, warp, &members, &values);
                wave.wake(Strand { pc: strand.pc + 1, ..strand });
            }
            if kind.is_none() {
                self.order_members(group, wave, ready, &members);
            }
            waiting.iter_mut().for_each(|strand| strand.mask &= !ready);
        }
        waiting.retain(|strand| strand.mask != 0);
        wave.at_warp_operation = waiting;
    }

    fn order_members(&mut self, group: &Shared, wave: &Wave, mut ready: Mask, members: &[Mask; WIDTH]) {
        while ready != 0 {
            let members = members[lanes::first(ready)];
            self.order(group, Ordering::WarpBarrier { first_item: wave.first_item(), members });
            ready &= !members;
        }
    }

    fn exchange(
        &mut self,
        group: &Shared,
        wave: &mut Wave,
        strand: Strand,
        warp: &Warp,
        members: &[Mask; WIDTH],
        values: &Lanes,
    ) {
        let Some(op) = warp.op else { return };
        let (mut results, mut undefined) = ([0; WIDTH], 0);
        for lane in lanes(strand.mask) {
            results[lane] = match source_lane(op, lane, wave.registers.get(warp.lane)[lane]) {
                Some(from) => {
                    undefined |= (!members[lane] >> from & 1) << lane;
                    values[from] * u64::from(members[lane] >> from & 1)
                }
                None if op == WarpOp::Ballot => select(members[lane], |other| values[other] != 0).into(),
                None => select(members[lane], |other| values[other] == values[lane]).into(),
            };
        }
        wave.registers.set(warp.target, strand.mask, &results);
        if undefined != 0 && self.fault.is_none() {
            let side = Side { item: group.id.item(wave, lanes::first(undefined)), pc: strand.pc, offset: None };
            self.findings.remark(self.program, side, undefined.count_ones(), wording::SHUFFLE_FROM_ABSENT_LANE);
        }
    }
}
