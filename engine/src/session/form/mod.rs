//! The launch form. A filled form becomes Python, which is both what runs and what the user can paste into the file.
//!
//! It launches nothing itself, so a form behaves exactly as its code does.

mod c;
mod code;
mod proposal;

pub(super) use code::{code, load};
pub(super) use proposal::kernels;

use super::Dialect;
use crate::host::modules::numba::kernel::{Dispatcher, Library, Use};

fn dialect_of(kernel: &Dispatcher) -> Dialect {
    let passed = kernel.last_launch.borrow().as_ref().map(|(values, _)| values.len());
    match kernel.library {
        Library::Cuda => Dialect::Cuda,
        Library::Dpex if passed.map_or(kernel.first_use == Some(Use::Item), |count| kernel.takes_item(count)) => {
            Dialect::Dpex
        }
        Library::Dpex => Dialect::Dppy,
    }
}
