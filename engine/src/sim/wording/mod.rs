//! The words of every finding, in the spelling of the kernel's dialect. Knows nothing of how they are found.

mod access;
mod names;
mod race;
mod remedy;
mod waiting;

pub(super) use access::*;
pub(super) use names::{element, group_id, item, item_id, line_text, short_verb};
pub(super) use race::race;
pub(super) use remedy::remedy;
pub(super) use waiting::*;

use self::names::count_of;
use super::findings::{Finding, Side, Tally};
use super::program::{Pc, Program, Trap};
use crate::array::describe_bytes;
use crate::source::{Code, Diagnostic, Span, limits};

/// A finding about one work-item at one instruction, after which the launch goes on.
#[derive(Clone, Copy)]
pub(super) struct Remark {
    pub code: Code,
    pub word: fn(&Program, Side) -> Diagnostic,
}

/// The finding with a note of how often it came up.
pub(super) fn conclude(program: &Program, finding: &Finding) -> Diagnostic {
    let (diagnostic, more) = (finding.diagnostic.clone(), finding.count.saturating_sub(1));
    let is_one_line = finding.sides.windows(2).all(|pair| program.line(pair[0].pc) == program.line(pair[1].pc));
    let lines = if is_one_line { "this line" } else { "these lines" };
    let note = match (finding.tally, more) {
        (_, 0) => return diagnostic,
        (Tally::Times, _) => format!("this happens {} on {lines}", count_of(more, "more time")),
        (Tally::Strays, 1) => format!("at least 1 more work-item goes out of bounds on {lines}"),
        (Tally::Strays, _) => format!("at least {more} more work-items go out of bounds on {lines}"),
        (Tally::RacingPairs, 1) => format!("at least 1 more pair of work-items races on {lines}"),
        (Tally::RacingPairs, _) => format!("at least {more} more pairs of work-items race on {lines}"),
        (Tally::Groups, _) => format!("this happens in at least {}", count_of(more, "more group")),
    };
    diagnostic.note(note)
}

pub(super) const DIVISION_BY_ZERO: Remark = Remark {
    code: Code::DivisionByZero,
    word: |program, side| {
        let message = format!("{} divides an integer by zero", item(program, side.item));
        Diagnostic::warning(Code::DivisionByZero, program.span(side.pc), message)
            .help("test the divisor first")
            .note("a kernel raises no exception: it goes on with a result that means nothing")
    },
};

pub(super) const PRINT_LIMIT: Remark = Remark {
    code: Code::Limit,
    word: |program, side| {
        let most = describe_bytes(limits::SIM_PRINT_BYTES as u64);
        let message = format!("`{}` has printed {most}; the rest is left out", program.kernel.name);
        Diagnostic::warning(Code::Limit, program.span(side.pc), message)
            .help("print from a few work-items only, under an `if`")
    },
};

pub(super) fn trap(program: &Program, trap: &Trap, message: String, side: Side) -> Finding {
    let span = program.span(side.pc);
    let mut diagnostic =
        Diagnostic::error(trap.code, span, message).label(span, format!("in {}", item(program, side.item)));
    diagnostic.help.clone_from(&trap.help);
    Finding::new(diagnostic, [side])
}

pub(super) fn out_of_time(program: &Program, at: Option<Pc>) -> Finding {
    let message = format!("the time limit passed while `{}` ran on the simulator", program.kernel.name);
    let help = "look for a loop that does not end, or try a smaller size";
    let span = at.map_or(Span::NONE, |pc| program.span(pc));
    Finding::new(Diagnostic::error(Code::Limit, span, message).help(help), [])
}

pub(super) fn sampled(program: &Program, finished: u64) -> Diagnostic {
    let (name, groups) = (&program.kernel.name, program.geometry.group_count());
    let message = match finished {
        0 => format!("only the beginning of `{name}` was checked, as it runs for long"),
        _ => format!("only a sample of `{name}` was checked: {finished} of its {groups} groups"),
    };
    Diagnostic::remark(Code::Limit, Span::NONE, message).help("run on the simulator to check all of it")
}

pub(super) fn too_many_events(program: &Program) -> Diagnostic {
    let message = format!("`{}` synchronises so often that the search for races ended early", program.kernel.name);
    Diagnostic::warning(Code::Limit, Span::NONE, message).help("check it at a smaller size")
}
