//! Atomic operations, as OpenCL 1, OpenCL 2 and CUDA spell them.

use crate::front::c::lower::Lowerer;
use crate::front::c::lower::operand::{Operand, Part};
use crate::front::c::types::Type;
use crate::ir::{Action, Sync};
use crate::scalar::AtomicOp;
use crate::source::Result;

/// The values of `memory_order_*` in `prelude/cluda.h`.
const RELAXED: i128 = 0;
const ACQUIRE: i128 = 2;
const RELEASE: i128 = 3;

/// The operation, and how many values follow the pointer.
fn operation(name: &str) -> Option<(AtomicOp, usize)> {
    let word =
        ["atomic_fetch_", "atomic_", "atom_", "atomic"].into_iter().find_map(|prefix| name.strip_prefix(prefix))?;
    Some(match word {
        "add" | "Add" => (AtomicOp::Add, 1),
        "sub" | "Sub" => (AtomicOp::Sub, 1),
        "min" | "Min" => (AtomicOp::Min, 1),
        "max" | "Max" => (AtomicOp::Max, 1),
        "and" | "And" => (AtomicOp::And, 1),
        "or" | "Or" => (AtomicOp::Or, 1),
        "xor" | "Xor" => (AtomicOp::Xor, 1),
        "xchg" | "exchange" | "store" | "init" | "Exch" => (AtomicOp::Exchange, 1),
        "cmpxchg" | "CAS" => (AtomicOp::CompareExchange, 2),
        "inc" => (AtomicOp::Add, 0),
        "dec" => (AtomicOp::Sub, 0),
        "Inc" => (AtomicOp::Increment, 1),
        "Dec" => (AtomicOp::Decrement, 1),
        _ => return None,
    })
}

impl Lowerer<'_> {
    pub(super) fn atomic(&mut self, name: &str, arguments: &[Operand]) -> Result<Option<Operand>> {
        let stem =
            ["_explicit", "_block", "_system"].into_iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name);
        let Some((op, count)) = operation(stem) else { return Ok(None) };
        let has_order = name.ends_with("_explicit") && arguments.len() > count;
        if arguments.len() != 1 + count && !has_order {
            return Err(self.wrong_count(name, 1 + count, arguments.len()));
        }
        let place = self
            .dereference(&arguments[0])
            .map_err(|error| error.help(format!("pass the element's address: `{name}(&a[i], ...)`")))?;
        self.check_writable(&place)?;
        let ty = &place.holds.ty;
        let dtype = match ty {
            Type::Scalar(dtype) if op.accepts(*dtype) => *dtype,
            _ => {
                return Err(self
                    .mistyped(format!("`{name}` does not work on `{ty}`"))
                    .help("atomics take numbers of 32 or 64 bits, and bitwise ones take integers"));
            }
        };
        let one = self.constant(1);
        let operand = self.scalar_as(if count == 0 { &one } else { &arguments[count] }, dtype)?;
        let expected = (count == 2).then(|| self.scalar_as(&arguments[1], dtype)).transpose()?;
        let (releases, acquires) = self.ordering(name, arguments.get(1 + count));
        if releases {
            self.builder.push(Action::Sync(Sync::Fence));
        }
        let parts = self.follow(&place.address, ty, &|lowerer, id| {
            let access = lowerer.access(id, &place.address, dtype);
            if access.is_none() {
                lowerer.facts.note_in_memory(id);
            }
            Ok(vec![match access.filter(|access| lowerer.admits_write(access)) {
                Some(access) => Part::Number(lowerer.builder.atomic(op, access, operand, expected)),
                None => lowerer.zero_part(ty),
            }])
        })?;
        if acquires {
            self.builder.push(Action::Sync(Sync::Fence));
        }
        Ok(Some(Operand { ty: ty.clone(), parts }))
    }

    /// Whether it releases, and whether it acquires. OpenCL 2's atomics do both unless told otherwise; the rest neither.
    fn ordering(&self, name: &str, order: Option<&Operand>) -> (bool, bool) {
        let Some(order) = order else {
            let is_ordered = name.starts_with("atomic_fetch_") || ["atomic_exchange", "atomic_store"].contains(&name);
            return (is_ordered, is_ordered);
        };
        match order.as_scalar().and_then(|order| self.integer_of(order)) {
            Some(RELAXED) => (false, false),
            Some(ACQUIRE) => (false, true),
            Some(RELEASE) => (true, false),
            _ => (true, true),
        }
    }
}
