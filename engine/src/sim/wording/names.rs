//! How a message names work-items, elements and the dialect's own functions.

use crate::ir::{Dialect, MemoryId};
use crate::sim::geometry::Item;
use crate::sim::memory::Home;
use crate::sim::program::{Program, Site, Touch};
use crate::source::Span;

const LOCAL_BARRIER: &str = "barrier(CLK_LOCAL_MEM_FENCE)";

/// The spellings of one dialect.
pub(super) struct Spelling {
    pub barrier: &'static str,
    pub atomic_add: &'static str,
    pub local_memory: &'static str,
    pub private_memory: &'static str,
}

pub(super) fn spelling(program: &Program) -> Spelling {
    let (barrier, atomic_add, local_memory, private_memory) = match program.kernel.dialect {
        Dialect::C if mentions(program, "__global__") => {
            ("__syncthreads()", "atomicAdd", "shared memory", "a local array")
        }
        Dialect::Dppy if !mentions(program, "dppy") => {
            ("dpex.barrier()", "dpex.atomic.add", "local memory", "a private array")
        }
        Dialect::Cuda => ("cuda.syncthreads()", "cuda.atomic.add", "shared memory", "a local array"),
        Dialect::Dppy => ("dppy.barrier()", "dppy.atomic.add", "local memory", "a private array"),
        Dialect::Dpex => ("group_barrier(item.get_group())", "AtomicRef.fetch_add", "local memory", "a private array"),
        Dialect::C => (LOCAL_BARRIER, "atomic_add", "local memory", "a private array"),
    };
    Spelling { barrier, atomic_add, local_memory, private_memory }
}

/// The barrier that orders this access. On a real OpenCL device, the flag must name its memory.
pub(super) fn barrier_for(program: &Program, site: &Site) -> &'static str {
    match spelling(program).barrier {
        LOCAL_BARRIER if program.regions[site.region].home == Home::Global => "barrier(CLK_GLOBAL_MEM_FENCE)",
        barrier => barrier,
    }
}

/// Tells apart the libraries that share a dialect.
fn mentions(program: &Program, word: &str) -> bool {
    program.source.as_ref().is_some_and(|source| source.text().contains(word))
}

/// Ids along hardware axes, as the kernel's text counts them.
fn in_dialect_order(program: &Program, axes: [u32; 3]) -> Vec<u32> {
    let mut ids = axes[..program.geometry.rank].to_vec();
    if program.kernel.dialect == Dialect::Dpex {
        ids.reverse();
    }
    ids
}

fn id(program: &Program, axes: [u32; 3]) -> String {
    match in_dialect_order(program, axes).as_slice() {
        [only] => only.to_string(),
        several => format!("({})", list(several)),
    }
}

pub(super) fn list<T: ToString>(items: &[T]) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(", ")
}

/// A work-item's local id, or its global id if the program does not think in groups.
pub(in crate::sim) fn item_id(program: &Program, item: Item) -> String {
    let geometry = &program.geometry;
    id(program, if geometry.has_groups { geometry.local_id(item.local) } else { geometry.global_id(item) })
}

pub(in crate::sim) fn group_id(program: &Program, group: u64) -> String {
    id(program, program.geometry.group_id(group))
}

/// "work-item 3".
pub(super) fn short_item(program: &Program, item: Item) -> String {
    format!("work-item {}", item_id(program, item))
}

/// "work-item 3 of group 0".
pub(in crate::sim) fn item(program: &Program, item: Item) -> String {
    let short = short_item(program, item);
    if program.geometry.has_groups { format!("{short} of {}", group(program, item)) } else { short }
}

pub(super) fn group(program: &Program, item: Item) -> String {
    format!("group {}", group_id(program, item.group))
}

pub(super) fn count_of(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(in crate::sim) fn short_verb(touch: Touch) -> &'static str {
    match touch {
        Touch::Read => "reads",
        Touch::Write => "writes",
        Touch::Atomic => "updates",
    }
}

/// The line on which `span` starts, without its indentation.
pub(in crate::sim) fn line_text(program: &Program, span: Span) -> String {
    let Some(source) = &program.source else { return String::new() };
    source.text().lines().nth(source.position(span).line as usize - 1).unwrap_or("").trim().to_owned()
}

pub(super) fn subscript<T: ToString>(program: &Program, name: &str, index: &[T]) -> String {
    match program.kernel.dialect {
        Dialect::C => index.iter().fold(name.to_owned(), |text, index| format!("{text}[{}]", index.to_string())),
        Dialect::Cuda | Dialect::Dppy | Dialect::Dpex if index.is_empty() => format!("{name}[()]"),
        Dialect::Cuda | Dialect::Dppy | Dialect::Dpex => format!("{name}[{}]", list(index)),
    }
}

/// `tile[2, 3]`: the element of a memory that holds the byte at `offset` of its region.
pub(in crate::sim) fn element(program: &Program, memory: MemoryId, offset: usize) -> String {
    let name = &program.kernel.memories[memory].name;
    match program.index_of(memory, offset) {
        Some(index) => subscript(program, name, &index),
        None => format!("{name}[…]"),
    }
}
