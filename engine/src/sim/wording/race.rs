//! A race: who does what, to which element.

use super::names::{element, item, short_item};
use super::remedy;
use crate::sim::findings::{Finding, Harm, Side, Tally};
use crate::sim::program::{Program, Site, Touch};
use crate::sorting::Arrange;
use crate::source::{Code, Diagnostic, Severity};

pub(in crate::sim) fn race(program: &Program, mut sides: [Side; 2], harm: Harm) -> Finding {
    // The later of the two in the text is underlined, whichever ran first.
    sides.arrange_by_key(|side| (std::cmp::Reverse(side.pc), side.item));
    let [main, other] = sides;
    let (Some(main_site), Some(other_site)) = (program.site_at(main.pc), program.site_at(other.pc)) else {
        return Finding::new(Diagnostic::internal("a race was found where there is no access"), sides);
    };
    let name = if main.item.group == other.item.group { short_item } else { item };
    let (one, another) = (name(program, main.item), name(program, other.item));
    let cell = element(program, main_site.memory, main.offset.unwrap_or(0));
    let message = match (main_site.touch, other_site.touch) {
        _ if harm == Harm::EqualWrites => format!("{one} and {another} write the same value to `{cell}`, in no order"),
        (Touch::Write, Touch::Write) => format!("{one} and {another} both write `{cell}`, in no order"),
        (first, second) => format!("{one} {} `{cell}` while {another} {} it", verb(first), verb(second)),
    };
    let (span, other_span) = (program.span(main.pc), program.span(other.pc));
    let label = |site: &Site, side: Side| format!("{} here by {}", participle(site.touch), item(program, side.item));
    let severity = match harm {
        Harm::StaleGuess => Severity::Note,
        Harm::EqualWrites => Severity::Warning,
        Harm::Result => Severity::Error,
    };
    let mut diagnostic = Diagnostic::new(severity, Code::DataRace, span, message);
    diagnostic = match (span == other_span, main_site.touch == other_site.touch) {
        (true, true) => diagnostic.label(span, format!("{} and by {another}", label(main_site, main))),
        (true, false) => diagnostic.label(span, format!("{}, {}", label(other_site, other), label(main_site, main))),
        (false, _) => diagnostic.label(span, label(main_site, main)).label(other_span, label(other_site, other)),
    };
    diagnostic = diagnostic.help(remedy(program, sides, harm));
    if harm == Harm::StaleGuess {
        diagnostic =
            diagnostic.note("this is harmless: if the value is stale, the swap fails and the loop tries again");
    }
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
