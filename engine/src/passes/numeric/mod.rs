//! Lowers arithmetic to what a device does directly, with the prelude: Python's integer operators, comparisons that
//! respect NaN, saturating casts, the math library, and 64-bit types where the device has none.
//! Knows nothing of memory, control flow or the launch, which it copies.
//!
//! The work is one recursive translation. An operation that the device lacks becomes a call of a prelude function,
//! which is translated in its turn, so float64 rests on int64 and int64 on 32-bit words.

mod cast;
mod float;
mod fuse;
mod integer;
mod math;
mod operand;
mod order;
mod prune;
#[cfg(test)]
mod tests;
mod translate;

use crate::ir::{Capabilities, Kernel};
use crate::source::Result;

/// Expects 64-bit values that the device lacks to enter and leave by `Join` and `Half` alone, and no 8- or 16-bit type.
pub(crate) fn lower(kernel: &mut Kernel, capabilities: &Capabilities) -> Result<()> {
    let mut callees = translate::Callees::new(*capabilities);
    kernel.entry = translate::function(&kernel.entry, translate::Origin::User, &mut callees)?;
    Ok(())
}
