//! From a decorated Python function to a launch, the same for every dialect.
//!
//! A launch freezes the function with what it captures, describes its arguments, finds or makes the IR for the two,
//! and submits that to a queue. How a dialect spells a grid or picks a queue is not known here.

mod arguments;
mod dispatcher;
mod freeze;
mod launch;
mod log;
mod usage;
mod variants;

pub use arguments::{Described, array_of, describe, number_of};
pub use dispatcher::{DISPATCHER, Dispatcher, Library, Role, decorate};
pub use freeze::Frozen;
pub use launch::{Geometry, Placement, launch, sizes_of, submit};
pub use log::{Launched, Listed, Log, Purpose};
pub use usage::{Use, parameter_uses};
pub use variants::Variants;
