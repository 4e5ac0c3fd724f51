//! The fix that suits a race, judged from the shape of the code around its two accesses.

use super::names::{barrier_for, spelling};
use crate::scalar::AtomicOp;
use crate::sim::findings::{Harm, Side};
use crate::sim::program::{Instruction, Loop, Pc, Program, Site, Touch};

pub(in crate::sim) fn remedy(program: &Program, sides: [Side; 2], harm: Harm) -> String {
    let pcs = [sides[0].pc.min(sides[1].pc), sides[0].pc.max(sides[1].pc)];
    let [Some(earlier), Some(later)] = pcs.map(|pc| program.site_at(pc)) else { return String::new() };
    let pair = Pair { program, earlier, later, in_one_group: sides[0].item.group == sides[1].item.group };
    let atomic = spelling(program).atomic_add;
    match (earlier.touch, later.touch) {
        _ if harm == Harm::StaleGuess => "to be strict, read the first value with an atomic too".to_owned(),
        _ if later.memory != earlier.memory => "pass arrays that do not overlap: copy one of them first".to_owned(),
        _ if harm == Harm::EqualWrites => "if each work-item should have an element of its own, mend the index; \
                                           if not, one is enough: choose it with an `if`"
            .to_owned(),
        (Touch::Read, Touch::Write) if pair.is_update() && has_lock(program) => {
            "a lock orders this only with a fence after it is taken and before it is released".to_owned()
        }
        (Touch::Read, Touch::Write) if pair.is_update() => format!(
            "another work-item can come between the read and the write: give each an element of its own, \
             or use `{atomic}` or its kin"
        ),
        (Touch::Atomic, Touch::Write) if takes_lock(program, earlier) => {
            "release the lock with an atomic exchange, after a fence".to_owned()
        }
        (Touch::Atomic, Touch::Read) => {
            format!("for the value at the time, use what the atomic returns; for the final one, {}", pair.separate())
        }
        _ if later.pc == earlier.pc => {
            format!(
                "give each work-item an element of its own, let only one write, or combine the values with `{atomic}`"
            )
        }
        _ => pair.separate(),
    }
}

/// Two accesses, by their place in the text.
struct Pair<'a> {
    program: &'a Program,
    earlier: &'a Site,
    later: &'a Site,
    in_one_group: bool,
}

impl Pair<'_> {
    /// How to make one wait for the other.
    fn separate(&self) -> String {
        let Pair { program, earlier, later, in_one_group } = *self;
        if !in_one_group || !program.geometry.has_groups {
            let reason =
                if in_one_group { "work-items run in any order" } else { "no barrier orders different groups" };
            return format!("write to a separate array, or split the kernel into two launches: {reason}");
        }
        let barrier = barrier_for(program, later);
        let is_guarded = is_guarded(program, earlier.pc) || is_guarded(program, later.pc);
        let outside = if is_guarded { ", outside any `if`" } else { "" };
        match self.common_loop() {
            Some(_) if self.has_barrier_between() => {
                format!(
                    "put another `{barrier}` at the end of the loop, so that no work-item starts the next turn early"
                )
            }
            Some(around) if self.is_one_line() && !has_barrier(program, around.body.clone()) => {
                format!("end each turn of the loop with `{barrier}`{outside}")
            }
            _ if self.is_one_line() => format!("read into a variable, call `{barrier}`{outside}, and then write"),
            _ => format!("put `{barrier}` between the two lines{outside}"),
        }
    }

    /// Whether these are the two halves of `a[i] += x`, however it is written.
    fn is_update(&self) -> bool {
        let [read, written] = [self.earlier, self.later].map(|site| self.program.span(site.pc));
        let is_same_text =
            self.program.source.as_ref().is_some_and(|source| source.slice(read) == source.slice(written));
        // In a loop, one text can name another element in each turn, and then it is the turns that race.
        let can_move = self.common_loop().is_some() && self.later.axes.iter().any(|axis| axis.is_computed);
        read == written || is_same_text && (self.is_one_line() || !can_move)
    }

    fn is_one_line(&self) -> bool {
        self.program.line(self.earlier.pc) == self.program.line(self.later.pc)
    }

    fn has_barrier_between(&self) -> bool {
        has_barrier(self.program, self.earlier.pc..self.later.pc)
    }

    /// The outermost.
    fn common_loop(&self) -> Option<&Loop> {
        self.program
            .loops
            .iter()
            .find(|info| info.body.contains(&self.earlier.pc) && info.body.contains(&self.later.pc))
    }
}

fn has_barrier(program: &Program, mut code: std::ops::Range<Pc>) -> bool {
    code.any(|pc| program.barrier(pc).is_some())
}

/// Whether a branch can skip this instruction, other than by skipping a whole loop.
fn is_guarded(program: &Program, pc: Pc) -> bool {
    let skips_loop = |to: Pc| program.loops.iter().any(|info| info.body.end == to);
    let skips = |code: &Instruction| matches!(*code, Instruction::Branch { otherwise, .. } if otherwise > pc && !skips_loop(otherwise));
    program.code[..pc as usize].iter().any(skips)
}

fn has_lock(program: &Program) -> bool {
    program.sites.iter().any(|site| takes_lock(program, site))
}

fn takes_lock(program: &Program, site: &Site) -> bool {
    program.atomic_at(site.pc).is_some_and(|atomic| atomic.op == AtomicOp::CompareExchange)
}
