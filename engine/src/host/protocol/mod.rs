//! What operators, attributes, indexing, iteration and conversions mean for each kind of value, as methods of the `Vm`.
//!
//! It must not know about frames or ops.

mod arithmetic;
mod attribute;
mod class;
mod compare;
mod convert;
mod item;
mod iterate;
mod key;
mod operator;
mod show;

pub use arithmetic::{check_bits, float_operation, small_int_operation, to_big, whole_float};
pub use attribute::Descriptor;
pub use compare::holds;
pub use item::position;
pub use iterate::{Adapter, Cursor, ITERATOR_ROWS, Part, foreseen_items};
pub use show::{complex_repr, escape_non_ascii, int_text, str_repr};
