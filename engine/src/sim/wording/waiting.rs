//! Barriers that not all reach, and loops that do not end.

use super::Remark;
use super::names::{count_of, group, item, spelling};
use crate::sim::findings::{Finding, Side, Tally};
use crate::sim::program::{Loop, Program};
use crate::source::{Code, Diagnostic, Span, limits};

/// Where a work-item is, while others wait for it at a barrier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sim) enum Elsewhere {
    Ended,
    OtherBarrier,
    OtherTurn,
}

/// `arrived` counts those of the group that wait with `waiting`; `None` if whole groups wait for each other.
pub(in crate::sim) fn divergent_barrier(
    program: &Program,
    waiting: Side,
    arrived: Option<u32>,
    other: Side,
    place: Elsewhere,
) -> Finding {
    let (span, size) = (program.span(waiting.pc), program.geometry.group_size());
    let message = match arrived {
        Some(count) => {
            let verb = if count == 1 { "reaches" } else { "reach" };
            format!("only {count} of the {size} work-items of {} {verb} this barrier", group(program, waiting.item))
        }
        None => "not every group reaches this grid-wide barrier".to_owned(),
    };
    let (waits, strays) = (format!("{} waits here", item(program, waiting.item)), item(program, other.item));
    let diagnostic = Diagnostic::error(Code::BarrierDivergence, span, message).label(span, waits);
    let diagnostic = match place {
        Elsewhere::Ended => diagnostic.note(format!("{strays} runs to the end of the kernel without it")),
        Elsewhere::OtherBarrier if program.span(other.pc) == span => {
            diagnostic.note(format!("{strays} reaches it from another call of this function"))
        }
        Elsewhere::OtherBarrier => diagnostic.label(program.span(other.pc), format!("{strays} waits here instead")),
        Elsewhere::OtherTurn => diagnostic.note(format!("{strays} reaches it in another turn of the loop")),
    };
    let help = match program.loops.iter().any(|info| info.body.contains(&waiting.pc)) {
        true => "give all work-items the same number of turns, and put an `if` around the work but not the barrier",
        false => "move the barrier out of the `if`, so that every work-item reaches it",
    };
    Finding::new(diagnostic.help(help), [waiting, other])
}

pub(in crate::sim) fn returned_before_barrier(program: &Program, waiting: Side, returned: Side) -> Finding {
    let (span, who) = (program.span(waiting.pc), item(program, returned.item));
    let message = format!("{who} returns before a barrier that others reach");
    let help = format!(
        "in place of `return`, put an `if` around the work, and leave `{}` outside it",
        spelling(program).barrier
    );
    let diagnostic = Diagnostic::warning(Code::BarrierDivergence, span, message)
        .label(span, format!("{} waits here", item(program, waiting.item)))
        .label(program.span(returned.pc), format!("{who} leaves here"))
        .help(help)
        .note("as on CUDA hardware, a work-item that has returned stops counting; under OpenCL and SYCL it may hang");
    Finding::new(diagnostic, [waiting, returned]).counting(Tally::Groups)
}

pub(in crate::sim) fn warp_divergence(program: &Program, waiting: Side, absent: Option<Side>) -> Finding {
    let span = program.span(waiting.pc);
    let message = format!("{} waits for lanes of its warp that never come", item(program, waiting.item));
    let mut diagnostic = Diagnostic::error(Code::BarrierDivergence, span, message)
        .label(span, "every lane in the mask must get here")
        .help(
            "move this out of the `if`, or name only the lanes that take the branch, as `cuda.ballot_sync` gives them",
        );
    if let Some(absent) = absent {
        diagnostic = diagnostic.label(program.span(absent.pc), format!("{} waits here", item(program, absent.item)));
    }
    Finding::new(diagnostic, [waiting].into_iter().chain(absent).collect::<Vec<_>>())
}

pub(in crate::sim) const NOT_IN_OWN_MASK: Remark = Remark {
    code: Code::BarrierDivergence,
    word: |program, side| {
        let message = format!("{} calls a warp operation whose mask leaves it out", item(program, side.item));
        Diagnostic::error(Code::BarrierDivergence, program.span(side.pc), message)
            .help("set the bit of every lane that makes the call; `0xffffffff` is the whole warp")
    },
};

pub(in crate::sim) const SHUFFLE_FROM_ABSENT_LANE: Remark = Remark {
    code: Code::UninitializedRead,
    word: |program, side| {
        let message = format!("{} shuffles from a lane that does not take part", item(program, side.item));
        Diagnostic::remark(Code::UninitializedRead, program.span(side.pc), message)
            .help("the value is undefined on a GPU, and 0 here: make sure that it is not used")
    },
};

pub(in crate::sim) fn out_of_fuel(program: &Program, side: Side) -> Finding {
    let message = format!(
        "{} is still looping, after {} turns in which no work-item has finished",
        item(program, side.item),
        limits::LOOP_FUEL
    );
    let diagnostic = Diagnostic::error(Code::Limit, program.span(side.pc), message)
        .help("check that the loop's condition can become false, or share the work among more work-items");
    Finding::new(diagnostic, [side])
}

/// The loop comes back to where it was every `period` turns.
pub(in crate::sim) fn endless_loop(program: &Program, info: &Loop, side: Side, period: u32) -> Finding {
    let variables = program.kernel.entry.variables.iter().map(|(_, variable)| variable).zip(program.variables.clone());
    let deciding =
        variables.filter(|(variable, register)| !variable.owner.is_none() && info.control.contains(register));
    let names: Vec<String> = deciding.map(|(variable, _)| format!("`{}`", variable.name)).collect();
    let help = match names.as_slice() {
        [] => "nothing in the loop can end it: give it a condition that changes, or a `break`".to_owned(),
        _ if period > 1 => {
            format!("its end depends on {}: the same values come back every {period} turns", names.join(" and "))
        }
        [name] => format!("its end depends on {name}, which a turn leaves as it was"),
        _ => format!("its end depends on {}, which a turn leaves as they were", names.join(" and ")),
    };
    let message = format!("{} never leaves this loop", item(program, side.item));
    Finding::new(Diagnostic::error(Code::Limit, program.span(side.pc), message).help(help), [side])
}

pub(in crate::sim) fn deadlock(program: &Program, side: Side, unstarted: u64) -> Finding {
    let around = program.loops.iter().rfind(|info| info.body.contains(&side.pc));
    let span = program.span(around.map_or(side.pc, |info| info.body.end - 1));
    let message = format!("{} waits in this loop for a change that no work-item makes", item(program, side.item));
    let help = match unstarted {
        0 => "check that each lock is released, and each flag set, on every path".to_owned(),
        _ => format!("{} cannot start until one of these ends: launch fewer", count_of(unstarted, "more group")),
    };
    Finding::new(Diagnostic::error(Code::Limit, span, message).help(help), [side])
}

pub(in crate::sim) fn too_many_groups_to_sync(program: &Program, most: usize) -> Diagnostic {
    let (name, groups) = (&program.kernel.name, program.geometry.group_count());
    let message =
        format!("`{name}` syncs the whole grid, so its {groups} groups must run at once, but only {most} fit");
    Diagnostic::error(Code::Launch, Span::NONE, message)
        .help("launch fewer groups, and let each work-item loop over several elements")
}
