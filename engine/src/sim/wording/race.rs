//! A race, and the fix that suits it.

use super::names::{element, item, short_item, spelling};
use crate::sim::findings::{Finding, Side, Tally};
use crate::sim::program::{Instruction, Program, Site, Touch};
use crate::source::{Code, Diagnostic, Severity};

pub(in crate::sim) fn race(program: &Program, mut sides: [Side; 2], equal_writes: bool) -> Finding {
    // The later of the two in the text is underlined, whichever ran first.
    sides.sort_by_key(|side| (std::cmp::Reverse(side.pc), side.item));
    let [main, other] = sides;
    let (Some(main_site), Some(other_site)) = (program.site_at(main.pc), program.site_at(other.pc)) else {
        return Finding::new(Diagnostic::internal("a race was found where there is no access"), sides);
    };
    let name = if main.item.group == other.item.group { short_item } else { item };
    let (one, another) = (name(program, main.item), name(program, other.item));
    let cell = element(program, main_site.memory, main.offset.unwrap_or(0));
    let message = match (main_site.touch, other_site.touch) {
        _ if equal_writes => format!("{one} and {another} write the same value to `{cell}`, in no order"),
        (Touch::Write, Touch::Write) => format!("{one} and {another} both write `{cell}`, in no order"),
        (first, second) => format!("{one} {} `{cell}` while {another} {} it", verb(first), verb(second)),
    };
    let (span, other_span) = (program.span(main.pc), program.span(other.pc));
    let label = |site: &Site, side: Side| format!("{} here by {}", participle(site.touch), item(program, side.item));
    let severity = if equal_writes { Severity::Warning } else { Severity::Error };
    let mut diagnostic = Diagnostic::new(severity, Code::DataRace, span, message);
    diagnostic = match (span == other_span, main_site.touch == other_site.touch) {
        (true, true) => diagnostic.label(span, format!("{} and by {another}", label(main_site, main))),
        (true, false) => diagnostic.label(span, format!("{}, {}", label(other_site, other), label(main_site, main))),
        (false, _) => diagnostic.label(span, label(main_site, main)).label(other_span, label(other_site, other)),
    };
    diagnostic =
        diagnostic.help(fix(program, [main_site, other_site], main.item.group == other.item.group, equal_writes));
    if main_site.memory != other_site.memory {
        let alias = element(program, other_site.memory, other.offset.unwrap_or(0));
        diagnostic = diagnostic.note(format!("`{cell}` and `{alias}` are the same memory: the two arguments overlap"));
    }
    Finding::new(diagnostic, sides).counting(Tally::RacingPairs)
}

fn verb(touch: Touch) -> &'static str {
    match touch {
        Touch::Read => "reads",
        Touch::Write => "writes",
        Touch::Atomic => "atomically updates",
    }
}

fn participle(touch: Touch) -> &'static str {
    match touch {
        Touch::Read => "read",
        Touch::Write => "written",
        Touch::Atomic => "updated",
    }
}

/// `later` and `earlier` are by their place in the text.
fn fix(program: &Program, [later, earlier]: [&Site; 2], in_one_group: bool, equal_writes: bool) -> String {
    let spelling = spelling(program);
    let (barrier, atomic) = (spelling.barrier, spelling.atomic_add);
    let is_one_line = program.line(later.pc) == program.line(earlier.pc);
    if later.memory != earlier.memory {
        "pass arrays that do not overlap: copy one of them first".to_owned()
    } else if equal_writes {
        "the result is the same in any order, but one work-item is enough: choose it with an `if`".to_owned()
    } else if is_one_line && is_update(program, later, earlier) {
        match has_lock(program) {
            true => "a lock orders this only with a fence after it is taken and before it is released".to_owned(),
            false => format!("another work-item can come between the read and the write; use `{atomic}` or its kin"),
        }
    } else if later.pc == earlier.pc {
        format!("give each work-item an element of its own, let only one write, or combine the values with `{atomic}`")
    } else if !in_one_group || !program.geometry.has_groups {
        let reason = if in_one_group { "work-items run in any order" } else { "no barrier orders different groups" };
        format!("{reason}: write to a separate array, or split the kernel into two launches")
    } else if is_one_line {
        format!("read into a variable, call `{barrier}`, and then write")
    } else if wraps_around_loop(program, later, earlier) {
        format!("put another `{barrier}` at the end of the loop, so that no work-item starts the next turn early")
    } else {
        format!("put `{barrier}` between the two lines")
    }
}

/// Whether these are the two halves of `a[i] += x`, however it is written.
fn is_update(program: &Program, write: &Site, read: &Site) -> bool {
    let (written, read_at) = (program.span(write.pc), program.span(read.pc));
    let same_text = program.source.as_ref().is_some_and(|source| source.slice(written) == source.slice(read_at));
    (write.touch, read.touch) == (Touch::Write, Touch::Read) && (written == read_at || same_text)
}

fn has_lock(program: &Program) -> bool {
    let is_lock = |instruction: &Instruction| matches!(instruction, Instruction::Atomic(atomic) if atomic.op == crate::scalar::AtomicOp::CompareExchange);
    program.code.iter().any(is_lock)
}

/// Whether a barrier lies between the two, so that they can meet only by way of the loop around both.
fn wraps_around_loop(program: &Program, later: &Site, earlier: &Site) -> bool {
    (earlier.pc..later.pc).any(|pc| program.barrier(pc).is_some())
        && program.loops.iter().any(|info| info.body.contains(&earlier.pc) && info.body.contains(&later.pc))
}
