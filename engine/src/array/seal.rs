//! Data that host code may move but not look at, so that a grader knows that kernels did the work.
//!
//! A seal follows the data: into the target of a copy, and into whatever a kernel writes while it can see the data.

use std::cell::Cell;
use std::rc::Rc;

use super::{Array, Pending, Storage};
use crate::source::{Code, Diagnostic, Span, limits};

/// Fills a kernel's fresh arrays, so that an element which it skips cannot pass for a zero.
pub const UNWRITTEN_BYTE: u8 = 0xA5;

/// Clones are the same seal.
#[derive(Clone, Default)]
pub struct Seal(Rc<State>);

#[derive(Default)]
struct State {
    lifted: Cell<bool>,
    copies: Cell<u32>,
}

fn refuse(message: impl Into<String>, help: &str) -> Diagnostic {
    Diagnostic::error(Code::HostWork, Span::NONE, message).help(help)
}

impl Seal {
    /// Lets host code at the data, for good.
    pub fn lift(&self) {
        self.0.lifted.set(true);
    }

    pub fn admit_host(&self) -> Result<(), Pending> {
        if self.0.lifted.get() {
            return Ok(());
        }
        let help = "in a check, host code may copy whole arrays and slices, and only your kernels may use their values; \
                    to print them, do so under `if __name__ == \"__main__\":`";
        Err(Pending::failed(refuse("host code uses the values in an array, which is the kernel's job", help)))
    }

    /// Follows a copy of some bytes. Copies are counted, since many small ones could rearrange an array.
    pub fn follow_copy(source: &Storage, target: &Storage) -> Result<(), Diagnostic> {
        let Some(seal) = source.seal().filter(|seal| !seal.0.lifted.get()) else { return Ok(()) };
        if seal.0.copies.replace(seal.0.copies.get().saturating_add(1)) >= limits::GRADED_COPIES {
            let message = format!("host code copies the data more than {} times", limits::GRADED_COPIES);
            return Err(refuse(message, "copy whole arrays, and let a kernel move their elements"));
        }
        target.set_seal(seal);
        Ok(())
    }

    /// Follows a launch that is about to start, given each array argument and whether the kernel can write it.
    pub fn follow_launch<'a, I: Iterator<Item = (&'a Array, bool)>>(arrays: impl Fn() -> I) -> Result<(), Pending> {
        let Some(seal) = arrays().find_map(|(array, _)| array.storage().seal()) else { return Ok(()) };
        for (array, writes) in arrays() {
            let storage = array.storage();
            if writes {
                storage.set_seal(seal.clone());
            }
            if storage.seal().is_some() {
                check_order(array).map_err(Pending::failed)?;
            }
            if storage.written().is_none() {
                storage.lend()?.fill(UNWRITTEN_BYTE);
            }
        }
        Ok(())
    }

    /// Runs `assign`, which is `target[...] = source`, past the seal if it only moves or casts data, or only overwrites it.
    pub(super) fn around_assignment(
        target: &Array,
        source: &Array,
        assign: impl FnOnce() -> super::Result<()>,
    ) -> super::Result<()> {
        let is_move = source.size() == target.size() && source.is_c_contiguous() && target.is_c_contiguous();
        let seal = match (source.storage().seal(), target.storage().seal()) {
            (Some(seal), _) if is_move => seal,
            (None, Some(seal)) => seal,
            _ => return assign(),
        };
        Self::follow_copy(source.storage(), target.storage()).map_err(Pending::failed)?;
        let was_lifted = seal.0.lifted.replace(true);
        let result = assign();
        seal.0.lifted.set(was_lifted);
        result
    }
}

/// Refuses a view that reverses or transposes, since that would do a kernel's work for it.
pub fn check_order(array: &Array) -> Result<(), Diagnostic> {
    let long_axes = array.strides().iter().zip(array.shape()).filter(|&(_, &extent)| extent > 1);
    if long_axes.map(|(&stride, _)| stride).chain([0]).is_sorted_by(|outer, inner| outer >= inner) {
        return Ok(());
    }
    let help = "leave the array as it is, and work out the indices in the kernel";
    Err(refuse("host code reverses or transposes an array, which is the kernel's job", help))
}
