//! Element types, their promotion, and the meaning of every scalar operation: one table for the constant folder,
//! the simulator and the host. Knows no IR, array or device.
//!
//! Operations work on *bits*: a real value's own bit pattern, zero-extended to `u64` (so `-1i32` is `0xFFFF_FFFF`).
//! They are all inlined, so a caller that fixes the operation and the type outside a loop gets a plain loop.

mod atomic;
mod cast;
mod dtype;
mod format;
mod math;
mod operator;
mod printf;
mod value;

pub(crate) use atomic::AtomicOp;
pub(crate) use cast::{cast, float_bits, float_value, signed_value};
pub use dtype::DType;
pub(crate) use dtype::Kind;
pub(crate) use format::float_repr;
pub(crate) use math::MathFn;
pub(crate) use operator::{BinaryOp, CompareOp, UnaryOp};
pub(crate) use printf::printf;
pub use value::Scalar;
