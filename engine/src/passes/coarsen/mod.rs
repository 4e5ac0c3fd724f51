//! Lets one group do the work of several neighbours, statement by statement. Their loads are then in flight together,
//! they share barriers, and what they have in common is done once: a tiled matrix product becomes register-blocked.

mod copies;
mod variance;

use self::variance::Variance;
use super::grid::Shape;
use super::request::{Profile, Request};
use super::simplify::simplify;
use crate::ir::*;

/// Statements in a merged kernel. A driver's time grows with them.
const MOST_STATEMENTS: usize = 1500;
/// What a math function counts for, since it will be inlined.
const MATH_STATEMENTS: usize = 40;
/// Past these, a work-item holds so much that fewer of them run at once.
const MOST_VARIABLES: usize = 40;
const MOST_LOCAL_BYTES_PER_ITEM: u64 = 64;
/// Merging more groups than this pays only where a loop shares its loads.
const PLAIN_COPIES: u32 = 7;

/// Each factor that may be used along an axis divides this.
const FACTORS_MULTIPLE: u32 = 420;
const MOST_COPIES: u32 = 16;

/// How a launch's groups could be merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Room {
    /// For axes 0 and 1, a number that divides the count of groups.
    divisors: [u32; 2],
    most_copies: u32,
}

impl Room {
    /// Whether the launch has groups to spare, and so repays a shader that is slow to make.
    pub(super) fn is_large(self) -> bool {
        self.most_copies > 1
    }

    pub(super) fn of(request: &Request, shape: &Shape) -> Option<Room> {
        let work_items = request.global.iter().fold(1, |product: u64, &size| product.saturating_mul(size.into()));
        let spare = work_items.min(request.dispatch_items) / request.merge_down_to?;
        let most_copies = 1 << spare.min(MOST_COPIES.into()).checked_ilog2()?;
        let divisor = |count: u32| {
            (1..=FACTORS_MULTIPLE).rfind(|&it| FACTORS_MULTIPLE.is_multiple_of(it) && count.is_multiple_of(it))
        };
        let [x, y, _] = shape.counts(request.global);
        Some(Room { divisors: [divisor(x)?, divisor(y)?], most_copies })
    }
}

/// Gives how many groups each one now stands for, along axes 0 and 1.
pub(super) fn coarsen(kernel: &mut Kernel, room: Room, group: [u32; 3], profile: &Profile) -> [u32; 2] {
    let mut merged = kernel.clone();
    returns_to_breaks(&mut merged.entry);
    let variance = Variance::of(&merged, room.divisors.map(|divisor| divisor > 1));
    let local_bytes = profile.local_bytes.min(MOST_LOCAL_BYTES_PER_ITEM * u64::from(group.iter().product::<u32>()));
    let most_copies = room.most_copies.min(if variance.shares_loads_in_loop { MOST_COPIES } else { PLAIN_COPIES });
    let along = |axis: usize| (1..=PLAIN_COPIES).filter(move |&factor| room.divisors[axis].is_multiple_of(factor));
    let candidates = along(0).flat_map(|x| along(1).map(move |y| [x, y]));
    let fitting = candidates.filter(|&[x, y]| x * y <= most_copies && fits(&merged, &variance, [x, y], local_bytes));
    // Four loads in flight hide most latency. A square shares the most.
    let merit = |&[x, y]: &[u32; 2]| {
        if variance.shares_loads_in_loop { (x * y, x.min(y)) } else { ((x * y).min(4), u32::MAX - x * y) }
    };
    match fitting.max_by_key(merit) {
        Some(factors) if factors != [1, 1] && variance.allows_merging => {
            copies::interleave(&mut merged, &variance, factors, group);
            *kernel = merged;
            factors
        }
        _ => [1, 1],
    }
}

/// A copy that returns must not take the others with it.
fn returns_to_breaks(function: &mut Function) {
    let (mut state, body) = Rewrite::start(function);
    let (label, outer) = (state.builder.label(), state.builder.begin());
    rewrite_block(&mut state, body, &mut |state, action| {
        state.keep(if matches!(action, Action::Return(_)) { Action::Break(label) } else { action })
    });
    let body = state.builder.end(outer);
    state.keep(Action::Scope { label, body });
    *function = state.builder.finish();
    simplify(function);
}

fn fits(kernel: &Kernel, variance: &Variance, factors: [u32; 2], local_bytes: u64) -> bool {
    let mut statements = 0;
    walk(&kernel.entry.body, &mut |Statement { action, .. }| {
        let weight = if matches!(action, Action::Let(_, Op::Math { .. })) { MATH_STATEMENTS } else { 1 };
        statements += weight * variance.of_action(action).instances(factors).count();
    });
    let assigned = super::flow::assigned_variables(&kernel.entry.body).into_iter();
    let variables: usize = assigned.map(|variable| variance.variables[variable].instances(factors).count()).sum();
    let arrays = kernel.memories.iter().filter(|(_, memory)| matches!(memory.space, Space::Local | Space::Private));
    let bytes = arrays.map(|(id, memory)| match memory.space {
        Space::Local => memory.bytes().next_multiple_of(16) * variance.memories[id].instances(factors).count() as u64,
        _ => local_bytes * memory.bytes() / MOST_LOCAL_BYTES_PER_ITEM * u64::from(factors[0] * factors[1]),
    });
    statements <= MOST_STATEMENTS && variables <= MOST_VARIABLES && bytes.sum::<u64>() <= local_bytes
}
