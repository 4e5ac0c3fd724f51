//! Fits a launch's groups to a device's dispatches: pads a free group size, and folds a grid that is too long.

use super::request::{Profile, Request};
use super::uniforms::{Origin, Parameters};
use crate::ir::*;
use crate::scalar::{BinaryOp, CompareOp, DType};

/// Groups in one row of a folded dispatch.
const FOLD_WIDTH: u32 = 1 << 15;
/// Work-items in a group whose size is left to us.
const FREE_GROUP: u32 = 256;

/// What a shader must know of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub group: [u32; 3],
    /// The axes whose last group reaches past the global size.
    padded: [bool; 3],
    /// The axes with more than one group, if groups are numbered in a row instead of dispatched as they are.
    folded: Option<[bool; 3]>,
    /// How many of the launch's groups one dispatched group stands for.
    pub(super) merged: [u32; 3],
}

impl Shape {
    pub(super) fn new(request: &Request, observes_group: bool, profile: &Profile, dispatch_items: u64) -> Shape {
        let global = request.global;
        let group = if request.local_is_free && !observes_group { free_group(global) } else { request.local };
        let padded = [0, 1, 2].map(|axis| !global[axis].is_multiple_of(group[axis]));
        let mut shape = Shape { group, padded, folded: None, merged: [1; 3] };
        let counts = shape.counts(global);
        if counts.iter().any(|&count| count > profile.groups_per_axis)
            || shape.groups(global) > shape.groups_within(dispatch_items)
        {
            shape.folded = Some(counts.map(|count| count > 1));
        }
        shape
    }

    pub(super) fn counts(&self, global: [u32; 3]) -> [u32; 3] {
        [0, 1, 2].map(|axis| global[axis].div_ceil(self.group[axis]) / self.merged[axis])
    }

    pub(crate) fn groups(&self, global: [u32; 3]) -> u64 {
        self.counts(global).iter().fold(1, |product: u64, &count| product.saturating_mul(count.into()))
    }

    /// The groups of a dispatch of at most this many work-items: at least one, and few enough to fold.
    pub(crate) fn groups_within(&self, items: u64) -> u64 {
        let size: u64 = self.group.iter().chain(&self.merged).map(|&size| u64::from(size)).product();
        (items / size).clamp(1, u64::from(FOLD_WIDTH).pow(2))
    }

    /// The size of a dispatch that covers this many groups.
    pub(crate) fn dispatch(&self, global: [u32; 3], groups: u32) -> [u32; 3] {
        match self.folded {
            Some(_) => [groups.min(FOLD_WIDTH), groups.div_ceil(FOLD_WIDTH), 1],
            None => self.counts(global),
        }
    }
}

/// Rows of 32 keep accesses along axis 0 together; the other axes take what is left.
fn free_group(global: [u32; 3]) -> [u32; 3] {
    let size = |axis: usize, most: u32| {
        if global[axis] == 1 { 1 } else { global[axis].next_power_of_two().clamp(4.min(most), most) }
    };
    let x = if global[1..] == [1, 1] { FREE_GROUP } else { size(0, 32) };
    let y = size(1, FREE_GROUP / x);
    [x, y, size(2, (FREE_GROUP / x / y).min(64))]
}

/// Sends home the work-items that pad the last group.
pub(super) fn guard_padding(function: &mut Function, shape: &Shape) {
    let (mut state, body) = Rewrite::start(function);
    let builder = &mut state.builder;
    for axis in (0..3).filter(|&axis| shape.padded[axis]) {
        let [id, size] = [GridValue::GlobalId, GridValue::GlobalSize].map(|which| builder.grid(which, axis));
        leave_if_past(builder, id, size);
    }
    builder.append(body);
    *function = state.builder.finish();
}

pub(super) fn unfold_ids(function: &mut Function, shape: &Shape, parameters: &mut Parameters) {
    let Some(spread) = shape.folded else { return };
    let (mut state, body) = Rewrite::start(function);
    let builder = &mut state.builder;
    let group_ids = unfold(builder, spread, shape.merged, parameters);
    let global_ids = [0, 1, 2].map(|axis| {
        let first = builder.binary_with(BinaryOp::Mul, group_ids[axis], shape.group[axis].into());
        let local_id = builder.grid(GridValue::LocalId, axis);
        builder.binary(BinaryOp::Add, first, local_id)
    });
    rewrite_block(&mut state, body, &mut |state, action| match action {
        Action::Let(value, Op::Input(Input::Grid(GridValue::GlobalId, axis))) => state.replace(value, global_ids[axis]),
        Action::Let(value, Op::Input(Input::Grid(GridValue::GroupId, axis))) => state.replace(value, group_ids[axis]),
        _ => state.keep(action),
    });
    *function = state.builder.finish();
}

/// The launch's group ids, from those of a folded dispatch.
fn unfold(builder: &mut Builder, spread: [bool; 3], merged: [u32; 3], parameters: &mut Parameters) -> [Value; 3] {
    let [column, row] = [0, 1].map(|axis| builder.grid(GridValue::GroupId, axis));
    let first = parameters.uniform(builder, "first_group", DType::Int32, Origin::FirstGroup);
    let end = parameters.uniform(builder, "end_group", DType::Int32, Origin::EndGroup);
    let before = builder.binary_with(BinaryOp::Mul, row, FOLD_WIDTH.into());
    let within = builder.binary(BinaryOp::Add, before, column);
    let mut number = builder.binary(BinaryOp::Add, first, within);
    builder.named(number, "group_number");
    leave_if_past(builder, number, end);
    [0, 1, 2].map(|axis| {
        if !spread[axis] {
            return builder.constant(0i32);
        }
        if !spread[axis + 1..].contains(&true) {
            return number;
        }
        let count = builder.grid(GridValue::GroupCount, axis);
        let count = builder.binary_with(BinaryOp::Div, count, merged[axis].into());
        let id = builder.binary(BinaryOp::Rem, number, count);
        number = builder.binary(BinaryOp::Div, number, count);
        id
    })
}

/// Compares without a sign, since padding can pass the greatest int32.
fn leave_if_past(builder: &mut Builder, id: Value, end: Value) {
    let [id, end] = [id, end].map(|value| builder.cast(value, DType::UInt32));
    let is_past = builder.compare(CompareOp::Ge, id, end);
    builder.when(is_past, |builder| builder.push(Action::Return(vec![])));
}
