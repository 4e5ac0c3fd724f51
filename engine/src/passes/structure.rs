//! Gives a function, and all that it calls, WGSL's control flow.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use super::simplify::simplify;
use super::{chains, exits, gather, loops};
use crate::ir::*;

/// By a callee's address and whether its calls are gathered: the callee, which keeps that address its own, and its new form.
type Structured = FxHashMap<(*const Function, bool), (Weak<Function>, Rc<Function>)>;

thread_local! {
    /// Most callees are the prelude's, which every kernel shares.
    static CALLEES: RefCell<Structured> = RefCell::default();
}

/// The part that changes which values and jumps are uniform, so it must come before barriers are converged.
/// With `gathers`, it also [gathers calls](gather).
pub(super) fn reshape(function: &mut Function, gathers: bool) {
    if gathers {
        gather::gather_calls(function);
    }
    loops::lower_counted(function);
    chains::flatten_chains(function);
}

/// The rest, for a function that is reshaped already.
pub(super) fn structure(function: &mut Function, gathers: bool) {
    CALLEES.with_borrow_mut(|done| {
        done.retain(|_, (callee, _)| callee.strong_count() > 0);
        structure_function(function, gathers, done);
    });
}

fn structure_function(function: &mut Function, gathers: bool, done: &mut Structured) {
    simplify(function);
    loops::inline_continuing(function);
    exits::lower_exits(function);
    structure_callees(&mut function.body, gathers, done);
}

fn structure_callees(block: &mut Block, gathers: bool, done: &mut Structured) {
    for Statement { action, .. } in block {
        action.blocks_mut().for_each(|inner| structure_callees(inner, gathers, done));
        let Action::Call { function: callee, .. } = action else { continue };
        let key = (Rc::as_ptr(callee), gathers);
        if !done.contains_key(&key) {
            let mut structured = Function::clone(callee);
            reshape(&mut structured, gathers);
            structure_function(&mut structured, gathers, done);
            done.insert(key, (Rc::downgrade(callee), Rc::new(structured)));
        }
        *callee = done[&key].1.clone();
    }
}
