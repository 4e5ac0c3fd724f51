//! Accesses that one work-item gets wrong by itself.

use super::Remark;
use super::names::{count_of, element, item, list, spelling, subscript};
use crate::ir::{Dialect, MemoryId};
use crate::sim::findings::{Finding, Side, Tally};
use crate::sim::memory::Home;
use crate::sim::program::{Program, Site, Touch};
use crate::source::{Code, Diagnostic};

/// `axes` has the index and the extent of each.
pub(in crate::sim) fn out_of_bounds(program: &Program, site: &Site, axes: &[(i128, i64)], side: Side) -> Finding {
    let (span, who, name) = (program.span(side.pc), item(program, side.item), &site.name);
    let verb = if site.touch == Touch::Read { "reads" } else { "writes" };
    let (indices, extents): (Vec<i128>, Vec<i64>) = axes.iter().copied().unzip();
    let is_outside = |&(axis, &(index, extent)): &(usize, &(i128, i64))| {
        let lowest = if site.axes[axis].wraps { -i128::from(extent) } else { 0 };
        !(lowest..extent.into()).contains(&index)
    };
    let Some((axis, &(index, extent))) = axes.iter().enumerate().find(is_outside) else {
        let diagnostic = Diagnostic::error(Code::OutOfBounds, span, format!("{who} {verb} outside `{name}`"));
        return Finding::new(diagnostic.help("check the index first"), [side]).counting(Tally::Strays);
    };
    let size = match axes.len() {
        1 => count_of(extent.max(0) as u64, "element"),
        _ => format!("shape ({})", list(&extents)),
    };
    let message = format!("{who} {verb} `{}`, but `{name}` has {size}", subscript(program, name, &indices));
    let on_axis = if axes.len() > 1 { format!(" on axis {axis}") } else { String::new() };
    let label = match extent {
        ..=0 => format!("there is no index at all{on_axis}"),
        _ => format!("index {index}{on_axis} is not within 0 to {}", extent - 1),
    };
    let help = match program.regions[site.region].home {
        _ if index < 0 => "guard the access with an `if`, or mend the index".to_owned(),
        Home::Global if program.kernel.dialect == Dialect::C => {
            "guard the access with an `if` that compares the index with the array's length".to_owned()
        }
        Home::Global => format!("guard the access with an `if` that compares the index with `{name}.shape[{axis}]`"),
        Home::Local if side.item.group > 0 && index >= program.geometry.group_size().into() => {
            format!("each group has its own `{name}`: index it by the id within the group, not by the global one")
        }
        Home::Local => {
            let size = program.geometry.group_size();
            format!("mend the index, or make `{name}` larger: a group has {}", count_of(size.into(), "work-item"))
        }
        Home::Private | Home::Constant(_) => format!("mend the index, or make `{name}` larger"),
    };
    let diagnostic = Diagnostic::error(Code::OutOfBounds, span, message).label(span, label).help(help);
    Finding::new(diagnostic, [side]).counting(Tally::Strays)
}

pub(in crate::sim) fn read_only(program: &Program, site: &Site) -> Finding {
    let diagnostic = Diagnostic::internal(format!("`{}` was lent for reading only", site.name));
    Finding::new(diagnostic.at(program.span(site.pc)), [])
}

pub(in crate::sim) const NEGATIVE_INDEX: Remark = Remark {
    code: Code::NegativeIndex,
    word: |program, side| {
        let name = program.site_at(side.pc).map_or("", |site| &site.name);
        let message = format!("{} computes a negative index into `{name}`", item(program, side.item));
        Diagnostic::remark(Code::NegativeIndex, program.span(side.pc), message)
            .label(program.span(side.pc), "this counts from the end, as in Python")
            .help("guard the edge with an `if`; or, if it is meant to wrap around, say so with `%`")
    },
};

pub(in crate::sim) const UNINITIALIZED_READ: Remark = Remark {
    code: Code::UninitializedRead,
    word: |program, side| {
        let Some(site) = program.site_at(side.pc) else { return Diagnostic::internal("a read has no access") };
        // C's variables, structs and vectors are memories too, but the user knows them by their text.
        let is_variable = program.kernel.dialect == Dialect::C && site.axes.is_empty();
        let is_part = is_variable && !program.kernel.memories[site.memory].shape.is_empty();
        let text = program.source.as_ref().map(|source| source.slice(program.span(side.pc)));
        let cell = match text.filter(|text| is_part && text.starts_with(&*site.name)) {
            Some(text) => text.to_owned(),
            None => element(program, site.memory, side.offset.unwrap_or(0)),
        };
        let spelling = spelling(program);
        let verb = if site.touch == Touch::Read { "reads" } else { "updates" };
        let message = format!("{} {verb} `{cell}`, which nothing has written", item(program, side.item));
        let help = match program.regions[site.region].home {
            Home::Local => format!(
                "{} does not start as zeros: write each element that is read, even in a group that is only partly \
                 used, and then call `{}`",
                spelling.local_memory, spelling.barrier
            ),
            Home::Private if is_variable => {
                "a variable does not start as zero: give it a value where it is declared".to_owned()
            }
            Home::Private => format!("{} does not start as zeros: fill it first", spelling.private_memory),
            Home::Global | Home::Constant(_) => {
                "this array was allocated without contents: fill it first, or make it from zeros".to_owned()
            }
        };
        let declared = &program.kernel.memories[site.memory];
        let diagnostic = Diagnostic::error(Code::UninitializedRead, program.span(side.pc), message).help(help);
        match program.regions[site.region].home {
            Home::Local | Home::Private => diagnostic.label(declared.span, "made here, with no contents"),
            Home::Global | Home::Constant(_) => diagnostic,
        }
    },
};

/// `missing` elements of the memory that `store` writes were left out, of which the one at `offset` is the first.
pub(in crate::sim) fn unwritten_output(program: &Program, store: &Site, missing: usize, offset: usize) -> Finding {
    let memory: MemoryId = store.memory;
    let (name, size) = (&program.kernel.memories[memory].name, program.views[memory].size());
    let first = element(program, memory, offset);
    let message = format!("`{}` leaves {missing} of the {size} elements of `{name}` unwritten", program.kernel.name);
    let items = program.geometry.group_count().saturating_mul(program.geometry.group_size().into());
    let help = match items < size as u64 {
        _ if program.geometry.rank > 1 && program.views[memory].shape.len() > 1 => {
            let extents = list(&program.views[memory].shape);
            format!(
                "if that is not meant, check that the launch covers the shape ({extents}), with its axes in the right order"
            )
        }
        true => format!("the launch has {}: if each writes one element, launch more", count_of(items, "work-item")),
        false => "if that is not meant, check the index and its guard".to_owned(),
    };
    let span = program.span(store.pc);
    let diagnostic = Diagnostic::remark(Code::UnwrittenOutput, span, message);
    Finding::new(diagnostic.label(span, format!("this never writes `{first}`")).help(help), [])
}
