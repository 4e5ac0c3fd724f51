//! The end of a loop's turn: fuel, loops that can never end, and loops that wait for another work-item.

use super::group::Shared;
use super::lanes::{self, Mask, select};
use super::machine::{Flow, Machine};
use super::program::{Bound, Loop};
use super::wave::{Wave, gather};
use super::wording;
use crate::source::limits;

/// Turns between two looks at whether a loop that waits for nobody gets anywhere.
const STUCK_INTERVAL: u32 = 2048;

/// Turns after each look in which the loop is caught if it comes back to where it was.
const LONGEST_CYCLE: u32 = 64;

/// Turns after which a loop that may be waiting lets others run, even though it keeps changing something.
const TIME_SLICE: u32 = 4096;

impl Machine<'_> {
    #[inline(always)]
    pub fn repeat(&mut self, group: &Shared, wave: &mut Wave, index: usize) -> Flow {
        let info = &self.program.loops[index];
        self.check_allowance(Some(wave.active.pc))?;
        if info.bound != Bound::Known {
            self.burn_fuel(group, wave)?;
        }
        match info.bound {
            Bound::Known | Bound::Counted => self.progress.advances += 1,
            Bound::Private => self.check_not_stuck(group, wave, index)?,
            Bound::Shared if self.is_waiting(wave, index) => {
                wave.active.pc = info.body.start;
                let strand = wave.withdraw(wave.active.mask);
                gather(&mut wave.yielded, strand);
                return Ok(());
            }
            Bound::Shared => {}
        }
        wave.go_to(info.body.start);
        Ok(())
    }

    /// Waves that wait for each other share their fuel, or an endless loop would take as many times longer to end.
    #[inline(always)]
    fn burn_fuel(&mut self, group: &Shared, wave: &Wave) -> Flow {
        self.progress.turns += 1;
        if self.progress.turns > limits::LOOP_FUEL {
            return Err(self.fail(wording::out_of_fuel(self.program, group.side(wave, lanes::first(wave.active.mask)))));
        }
        Ok(())
    }

    #[inline(always)]
    fn check_not_stuck(&mut self, group: &Shared, wave: &mut Wave, index: usize) -> Flow {
        self.progress.advances += 1;
        let info = &self.program.loops[index];
        let state = &mut wave.loops[index];
        state.turns += 1;
        if state.turns == STUCK_INTERVAL {
            state.turns = 0;
            sample(info, wave, index);
        } else if state.turns <= LONGEST_CYCLE && state.sampled != 0 {
            let (period, stuck) = (state.turns, unchanged(info, wave, index));
            if stuck != 0 {
                let side = group.side(wave, lanes::first(stuck));
                return Err(self.fail(wording::endless_loop(self.program, info, side, period)));
            }
        }
        Ok(())
    }

    fn is_waiting(&mut self, wave: &mut Wave, index: usize) -> bool {
        let (info, progress) = (&self.program.loops[index], &mut self.progress);
        let compared = wave.loops[index].sampled & wave.active.mask;
        let is_same = unchanged(info, wave, index) == compared;
        let stalled = compared != 0 && is_same && wave.loops[index].changes == progress.changes;
        sample(info, wave, index);
        let state = &mut wave.loops[index];
        state.changes = progress.changes;
        state.turns = (state.turns + 1) % TIME_SLICE;
        progress.advances += u64::from(!is_same);
        progress.stalled |= stalled;
        progress.overdue |= state.turns == 0;
        stalled || state.turns == 0
    }
}

fn sample(info: &Loop, wave: &mut Wave, index: usize) {
    let state = &mut wave.loops[index];
    state.sampled = wave.active.mask;
    state.control.clear();
    state.control.extend(info.control.iter().map(|&register| *wave.registers.get(register)));
}

/// The active lanes whose control variables are as they were sampled.
fn unchanged(info: &Loop, wave: &Wave, index: usize) -> Mask {
    let state = &wave.loops[index];
    info.control.iter().zip(&state.control).fold(state.sampled & wave.active.mask, |same, (&register, then)| {
        let now = wave.registers.get(register);
        select(same, |lane| now[lane] == then[lane])
    })
}
