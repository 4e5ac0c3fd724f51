use std::rc::Rc;

use super::{ConstantTable, Function, MemoryId, Value, Variable};
use crate::scalar::{AtomicOp, BinaryOp, CompareOp, DType, MathFn, UnaryOp};
use crate::source::{Code, Span};

pub(crate) type Block = Vec<Statement>;

/// Names a `Loop`, `For` or `Scope` within its function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Label(pub u32);

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub action: Action,
    /// The expression or statement that this comes from. For a load, store or atomic: the subscript, as in `a[i]`.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Let(Value, Op),
    Assign(Variable, Value),
    Store(Access, Value),
    Call {
        function: Rc<Function>,
        arguments: Vec<Value>,
        results: Vec<Value>,
    },
    If {
        condition: Value,
        accept: Block,
        reject: Block,
    },
    /// Runs `body`, then `continuing`, for ever. `continuing` sees no value of `body`, and no jump leaves it.
    Loop {
        label: Label,
        body: Block,
        continuing: Block,
    },
    /// Runs `body` for each `counter` in Python's `range(start, end, step)`; never, if `step` is 0.
    /// All four are int64, or int32 where one step past the last counter still fits.
    For {
        label: Label,
        counter: Value,
        start: Value,
        end: Value,
        step: Value,
        body: Block,
    },
    /// Runs `body` once. A `Break` leaves it early: the `return` of an inlined function.
    Scope {
        label: Label,
        body: Block,
    },
    /// Leaves an enclosing `Loop`, `For` or `Scope`, at any depth.
    Break(Label),
    /// Starts the next turn of an enclosing `Loop` (by way of `continuing`) or `For`, at any depth.
    Continue(Label),
    /// In a kernel's entry this is the user's explicit `return`: the work-item stops counting at barriers.
    /// An entry that just runs off its end has none.
    Return(Vec<Value>),
    /// Ends the work-item, and fails the launch with this error.
    Trap(Rc<Trap>),
    /// Writes the pieces with nothing between them; a front end adds spaces and the newline.
    Print(Vec<Piece>),
    Sync(Sync),
}

#[derive(Clone, Debug)]
pub(crate) enum Sync {
    /// Waits for the group, and orders its local and global memory.
    Barrier,
    /// Orders this work-item's accesses as others see them, and waits for nobody.
    Fence,
    /// Waits for the lanes of the warp in this uint32 mask.
    Warp(Value),
    /// Waits for the whole launch.
    Grid,
}

#[derive(Clone, Debug)]
pub(crate) struct Trap {
    pub code: Code,
    /// Each `{}` stands for the next of the values.
    pub message: String,
    pub values: Vec<Value>,
    pub help: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Text(Rc<str>),
    /// A value as Python's `str` writes it, or by a `printf` conversion such as `%5.2f`.
    Value(Value, Option<Rc<str>>),
}

/// What defines a value. `scalar` gives the meaning of each operator.
///
/// `Unary`, `Binary` and `Compare` take bool and 32- and 64-bit types alone: narrower ones are only loaded, stored,
/// kept in variables, selected and cast.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Input(Input),
    Get(Variable),
    Unary(UnaryOp, Value),
    Binary(BinaryOp, Value, Value),
    Compare(CompareOp, Value, Value),
    /// The second if the first is true, else the third.
    Select(Value, Value, Value),
    /// Converts to the defined value's type.
    Cast(Value),
    /// The same bits, as the defined value's type, which has the same size.
    Bitcast(Value),
    /// The 64-bit value, of the defined value's type, whose bits are these two uint32: low, then high.
    Join(Value, Value),
    /// The low or high 32 bits of any 64-bit value, as uint32.
    Half {
        value: Value,
        high: bool,
    },
    /// With `native`, a GPU uses its own instruction where it has one, whatever its accuracy.
    Math {
        function: MathFn,
        arguments: Vec<Value>,
        native: bool,
    },
    /// An entry of the table. The 32-bit index must be in range.
    Lookup(Rc<ConstantTable>, Value),
    Load(Access),
    /// The cell's old value. Only `CompareExchange` has `expected`, and it never fails spuriously.
    Atomic {
        op: AtomicOp,
        access: Access,
        operand: Value,
        expected: Option<Value>,
    },
    /// A barrier that gives, as int32, how many of the group's work-items reached it with a true value.
    GroupCount(Value),
    /// Exchanges `value` among the lanes in the uint32 `mask`. Only shuffles have the int32 `lane`.
    Warp {
        op: WarpOp,
        mask: Value,
        value: Value,
        lane: Option<Value>,
    },
}

/// Something that the launch gives a work-item. All but `Argument` are int32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Input {
    /// A scalar argument; part 1 is the imaginary part of a complex one.
    Argument {
        parameter: usize,
        part: usize,
    },
    Extent {
        parameter: usize,
        axis: usize,
    },
    /// In elements of the parameter's type; it may be negative or zero.
    Stride {
        parameter: usize,
        axis: usize,
    },
    /// Along hardware axis 0, 1 or 2. Axis 0 runs fastest within a warp.
    Grid(GridValue, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum GridValue {
    GlobalId,
    LocalId,
    GroupId,
    GlobalSize,
    LocalSize,
    GroupCount,
}

/// CUDA's warp operations, on warps of 32 consecutive linear local ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum WarpOp {
    /// The value of lane `lane % 32`.
    Shuffle,
    /// The value of the lane that is `lane` lower, or the caller's own if there is none.
    ShuffleUp,
    ShuffleDown,
    ShuffleXor,
    /// The uint32 set of lanes whose bool is true. Votes are built on it.
    Ballot,
    /// The uint32 set of lanes whose value equals the caller's.
    MatchAny,
    /// The uint32 set of lanes that run this together; it ignores its operands and waits for nobody.
    ActiveMask,
}

/// One cell of a memory: number `base + sum(index * stride)`, counted in `dtype`s from the memory's start. For an array
/// argument the start is its element `[0, ..., 0]`, so the number can be negative.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Access {
    pub memory: MemoryId,
    /// The array as the source spells it here, for messages.
    pub name: Rc<str>,
    /// A real type. It differs from the memory's for a complex number's parts and for reinterpreted memory.
    pub dtype: DType,
    /// int32. It is trusted: only axes are checked.
    pub base: Value,
    pub axes: Vec<Axis>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Axis {
    /// Of any 32- or 64-bit integer type. Outside the extent it is an `out-of-bounds` error.
    pub index: Value,
    /// int32.
    pub extent: Value,
    /// int32, in the access's `dtype`s.
    pub stride: Value,
    /// Whether a negative index counts from the end, as in Python.
    pub wraps: bool,
}

impl Access {
    fn operands_mut(&mut self, visit: &mut dyn FnMut(&mut Value)) {
        visit(&mut self.base);
        for axis in &mut self.axes {
            [&mut axis.index, &mut axis.extent, &mut axis.stride].into_iter().for_each(&mut *visit);
        }
    }

    fn operands(&self, visit: &mut dyn FnMut(Value)) {
        visit(self.base);
        self.axes.iter().flat_map(|axis| [axis.index, axis.extent, axis.stride]).for_each(visit);
    }
}

impl Op {
    /// Whether the result depends on nothing but the operands and the launch, and nothing else comes of it.
    pub(crate) fn is_pure(&self) -> bool {
        !matches!(self, Op::Get(_) | Op::Load(_)) && !self.has_effect()
    }

    /// Whether it must run even if its result is unused.
    pub(crate) fn has_effect(&self) -> bool {
        matches!(self, Op::Atomic { .. } | Op::GroupCount(_) | Op::Warp { .. })
    }

    pub(crate) fn operands(&self, visit: &mut dyn FnMut(Value)) {
        match self {
            Op::Input(_) | Op::Get(_) => {}
            Op::Unary(_, a) | Op::Cast(a) | Op::Bitcast(a) | Op::Lookup(_, a) | Op::GroupCount(a) => visit(*a),
            Op::Half { value, .. } => visit(*value),
            Op::Binary(_, a, b) | Op::Compare(_, a, b) | Op::Join(a, b) => [*a, *b].into_iter().for_each(visit),
            Op::Select(a, b, c) => [*a, *b, *c].into_iter().for_each(visit),
            Op::Math { arguments, .. } => arguments.iter().copied().for_each(visit),
            Op::Load(access) => access.operands(visit),
            Op::Atomic { access, operand, expected, .. } => {
                access.operands(visit);
                [*operand].into_iter().chain(*expected).for_each(visit);
            }
            Op::Warp { mask, value, lane, .. } => [*mask, *value].into_iter().chain(*lane).for_each(visit),
        }
    }

    pub(crate) fn operands_mut(&mut self, visit: &mut dyn FnMut(&mut Value)) {
        match self {
            Op::Input(_) | Op::Get(_) => {}
            Op::Unary(_, a) | Op::Cast(a) | Op::Bitcast(a) | Op::Lookup(_, a) | Op::GroupCount(a) => visit(a),
            Op::Half { value, .. } => visit(value),
            Op::Binary(_, a, b) | Op::Compare(_, a, b) | Op::Join(a, b) => [a, b].into_iter().for_each(visit),
            Op::Select(a, b, c) => [a, b, c].into_iter().for_each(visit),
            Op::Math { arguments, .. } => arguments.iter_mut().for_each(visit),
            Op::Load(access) => access.operands_mut(visit),
            Op::Atomic { access, operand, expected, .. } => {
                access.operands_mut(visit);
                [operand].into_iter().chain(expected).for_each(visit);
            }
            Op::Warp { mask, value, lane, .. } => [mask, value].into_iter().chain(lane).for_each(visit),
        }
    }
}

impl Action {
    /// Visits the values that this reads itself, not those of its blocks.
    pub(crate) fn operands(&self, visit: &mut dyn FnMut(Value)) {
        match self {
            Action::Let(_, op) => op.operands(visit),
            Action::Assign(_, value) | Action::If { condition: value, .. } | Action::Sync(Sync::Warp(value)) => {
                visit(*value)
            }
            Action::Store(access, value) => {
                access.operands(visit);
                visit(*value);
            }
            Action::Call { arguments: values, .. } | Action::Return(values) => values.iter().copied().for_each(visit),
            Action::For { start, end, step, .. } => [*start, *end, *step].into_iter().for_each(visit),
            Action::Trap(trap) => trap.values.iter().copied().for_each(visit),
            Action::Print(pieces) => {
                for piece in pieces {
                    if let Piece::Value(value, _) = piece {
                        visit(*value);
                    }
                }
            }
            Action::Loop { .. } | Action::Scope { .. } | Action::Break(_) | Action::Continue(_) => {}
            Action::Sync(Sync::Barrier | Sync::Fence | Sync::Grid) => {}
        }
    }

    pub(crate) fn operands_mut(&mut self, visit: &mut dyn FnMut(&mut Value)) {
        match self {
            Action::Let(_, op) => op.operands_mut(visit),
            Action::Assign(_, value) | Action::If { condition: value, .. } | Action::Sync(Sync::Warp(value)) => {
                visit(value)
            }
            Action::Store(access, value) => {
                access.operands_mut(visit);
                visit(value);
            }
            Action::Call { arguments: values, .. } | Action::Return(values) => values.iter_mut().for_each(visit),
            Action::For { start, end, step, .. } => [start, end, step].into_iter().for_each(visit),
            Action::Trap(trap) => Rc::make_mut(trap).values.iter_mut().for_each(visit),
            Action::Print(pieces) => {
                for piece in pieces {
                    if let Piece::Value(value, _) = piece {
                        visit(value);
                    }
                }
            }
            Action::Loop { .. } | Action::Scope { .. } | Action::Break(_) | Action::Continue(_) => {}
            Action::Sync(Sync::Barrier | Sync::Fence | Sync::Grid) => {}
        }
    }

    /// The blocks directly inside, in the order that they are written.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = &Block> {
        let blocks = match self {
            Action::If { accept: first, reject: second, .. } | Action::Loop { body: first, continuing: second, .. } => {
                [Some(first), Some(second)]
            }
            Action::For { body, .. } | Action::Scope { body, .. } => [Some(body), None],
            _ => [None, None],
        };
        blocks.into_iter().flatten()
    }

    pub(crate) fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        let blocks = match self {
            Action::If { accept: first, reject: second, .. } | Action::Loop { body: first, continuing: second, .. } => {
                [Some(first), Some(second)]
            }
            Action::For { body, .. } | Action::Scope { body, .. } => [Some(body), None],
            _ => [None, None],
        };
        blocks.into_iter().flatten()
    }

    /// The cell that this loads, stores or updates.
    pub(crate) fn access(&self) -> Option<&Access> {
        match self {
            Action::Store(access, _) | Action::Let(_, Op::Load(access) | Op::Atomic { access, .. }) => Some(access),
            _ => None,
        }
    }

    pub(crate) fn access_mut(&mut self) -> Option<&mut Access> {
        match self {
            Action::Store(access, _) | Action::Let(_, Op::Load(access) | Op::Atomic { access, .. }) => Some(access),
            _ => None,
        }
    }

    /// Whether this itself waits for the whole group.
    pub(crate) fn is_barrier(&self) -> bool {
        matches!(self, Action::Sync(Sync::Barrier) | Action::Let(_, Op::GroupCount(_)))
    }

    /// Whether control never reaches the next statement.
    pub(crate) fn diverts(&self) -> bool {
        match self {
            Action::Break(_) | Action::Continue(_) | Action::Return(_) | Action::Trap(_) => true,
            Action::If { accept, reject, .. } => diverts(accept) && diverts(reject),
            _ => false,
        }
    }
}

/// Whether control never runs off the end of `block`.
pub(crate) fn diverts(block: &[Statement]) -> bool {
    block.last().is_some_and(|statement| statement.action.diverts())
}

/// Visits each statement of `block` at any depth, outer ones first. It does not enter called functions.
pub(crate) fn walk<'a>(block: &'a [Statement], visit: &mut dyn FnMut(&'a Statement)) {
    for statement in block {
        visit(statement);
        statement.action.blocks().for_each(|inner| walk(inner, visit));
    }
}

/// Whether `test` holds of any statement of `block`, at any depth.
pub(crate) fn contains(block: &[Statement], test: &dyn Fn(&Action) -> bool) -> bool {
    block
        .iter()
        .any(|statement| test(&statement.action) || statement.action.blocks().any(|inner| contains(inner, test)))
}
