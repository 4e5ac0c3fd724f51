//! How a message names work-items, elements and the dialect's own functions.

use crate::ir::{Dialect, MemoryId};
use crate::sim::geometry::Item;
use crate::sim::program::{Pc, Program, Site};

/// The spellings of one dialect.
pub(super) struct Spelling {
    pub barrier: &'static str,
    pub atomic_add: &'static str,
    pub local_memory: &'static str,
    pub private_memory: &'static str,
}

pub(super) fn spelling(program: &Program) -> Spelling {
    let (barrier, atomic_add, local_memory, private_memory) = match program.kernel.dialect {
        Dialect::Cuda => ("cuda.syncthreads()", "cuda.atomic.add", "shared memory", "a local array"),
        Dialect::Dppy => ("dppy.barrier()", "dppy.atomic.add", "local memory", "a private array"),
        Dialect::Dpex => ("group_barrier(item.get_group())", "AtomicRef.fetch_add", "local memory", "a private array"),
        Dialect::C => ("barrier(CLK_LOCAL_MEM_FENCE)", "atomic_add", "local memory", "a private array"),
    };
    Spelling { barrier, atomic_add, local_memory, private_memory }
}

/// Ids along hardware axes, as the kernel's text counts them.
pub(in crate::sim) fn in_dialect_order(program: &Program, axes: [u32; 3]) -> Vec<u32> {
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

/// "work-item 3": by its local id, or by its global id if the program does not think in groups.
pub(super) fn short_item(program: &Program, item: Item) -> String {
    let geometry = &program.geometry;
    let axes = if geometry.has_groups { geometry.local_id(item.local) } else { geometry.global_id(item) };
    format!("work-item {}", id(program, axes))
}

/// "work-item 3 of group 0".
pub(super) fn item(program: &Program, item: Item) -> String {
    let short = short_item(program, item);
    if program.geometry.has_groups { format!("{short} of {}", group(program, item)) } else { short }
}

pub(super) fn group(program: &Program, item: Item) -> String {
    format!("group {}", id(program, program.geometry.group_id(item.group)))
}

pub(super) fn count_of(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn site_at(program: &Program, pc: Pc) -> Option<&Site> {
    program.code[pc as usize].site().map(|site| &program.sites[site as usize])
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
