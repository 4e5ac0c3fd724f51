use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::*;
use crate::scalar::{self, AtomicOp, BinaryOp, CompareOp, DType, MathFn, Scalar, UnaryOp};
use crate::source::Span;

/// Appends statements to a function. Operations on constants fold, so `constant_of` tells what is known.
pub(crate) struct Builder {
    pub function: Function,
    /// The span of the statements pushed from now on.
    pub span: Span,
    /// If present, each pure operation is also noted here, for a front end that asks where values come from.
    pub pure_log: Option<Vec<(Value, Op)>>,
    block: Block,
    constants: FxHashMap<(DType, u64), Value>,
}

/// The statements around a nested block that is being built.
#[must_use]
pub(crate) struct Outer(Block);

impl Builder {
    pub(crate) fn new(name: &str) -> Builder {
        Builder::resume(Function { name: name.into(), ..Function::default() })
    }

    /// Goes on at the end of `function`'s body.
    pub(crate) fn resume(mut function: Function) -> Builder {
        let known = function.values.iter().filter_map(|(value, info)| Some(((info.dtype, info.constant?), value)));
        let constants = known.collect();
        Builder { block: std::mem::take(&mut function.body), function, span: Span::NONE, pure_log: None, constants }
    }

    pub(crate) fn finish(self) -> Function {
        Function { body: self.block, ..self.function }
    }

    pub(crate) fn push(&mut self, action: Action) {
        self.block.push(Statement { action, span: self.span });
    }

    /// Appends statements that were built apart, with their own spans.
    pub(crate) fn append(&mut self, block: Block) {
        self.block.extend(block);
    }

    /// Starts a nested block, which `end` gives back.
    pub(crate) fn begin(&mut self) -> Outer {
        Outer(std::mem::take(&mut self.block))
    }

    pub(crate) fn end(&mut self, outer: Outer) -> Block {
        std::mem::replace(&mut self.block, outer.0)
    }

    /// The block that `build` makes.
    pub(crate) fn nested(&mut self, build: impl FnOnce(&mut Builder)) -> Block {
        let outer = self.begin();
        build(self);
        self.end(outer)
    }

    /// Pushes an `If` with no other branch.
    pub(crate) fn when(&mut self, condition: Value, build: impl FnOnce(&mut Builder)) {
        let accept = self.nested(build);
        self.push(Action::If { condition, accept, reject: vec![] });
    }

    /// Whether control cannot reach the end of the current block.
    pub(crate) fn is_diverted(&self) -> bool {
        diverts(&self.block)
    }

    pub(crate) fn label(&mut self) -> Label {
        self.function.labels += 1;
        Label(self.function.labels - 1)
    }

    /// A value that the caller will define: a `For` counter, a call's result or a parameter.
    pub(crate) fn declare(&mut self, dtype: DType) -> Value {
        self.function.values.push(ValueInfo { dtype, constant: None, name: None })
    }

    pub(crate) fn parameter(&mut self, name: &str, dtype: DType) -> Value {
        let value = self.declare(dtype);
        self.function.parameters.push(value);
        self.named(value, name)
    }

    /// Names `value`, unless it has a name or is a constant.
    pub(crate) fn named(&mut self, value: Value, name: &str) -> Value {
        let info = &mut self.function.values[value];
        if info.constant.is_none() && info.name.is_none() {
            info.name = Some(name.into());
        }
        value
    }

    /// A variable of the user's function `owner`.
    pub(crate) fn variable(&mut self, name: &str, dtype: DType, owner: Span) -> Variable {
        self.function.variables.push(VariableInfo { dtype, name: name.into(), owner })
    }

    pub(crate) fn temporary(&mut self, name: &str, dtype: DType) -> Variable {
        self.variable(name, dtype, Span::NONE)
    }

    pub(crate) fn dtype(&self, value: Value) -> DType {
        self.function.dtype(value)
    }

    pub(crate) fn constant_of(&self, value: Value) -> Option<Scalar> {
        Some(Scalar::from_bits(self.dtype(value), self.function.constant(value)?))
    }

    /// The real constant with these bits; an integer wraps.
    pub(crate) fn bits(&mut self, dtype: DType, bits: u64) -> Value {
        let bits = bits & dtype.mask();
        let values = &mut self.function.values;
        *self
            .constants
            .entry((dtype, bits))
            .or_insert_with(|| values.push(ValueInfo { dtype, constant: Some(bits), name: None }))
    }

    pub(crate) fn constant(&mut self, value: impl Into<Scalar>) -> Value {
        let value = value.into();
        self.bits(value.dtype(), value.bits())
    }

    /// Defines a value of type `dtype` by `op`, or finds an existing value that it must equal.
    pub(crate) fn emit(&mut self, dtype: DType, op: Op) -> Value {
        if let Some(known) = self.fold(dtype, &op) {
            return known;
        }
        let value = self.declare(dtype);
        if let Some(log) = self.pure_log.as_mut().filter(|_| op.is_pure()) {
            log.push((value, op.clone()));
        }
        self.push(Action::Let(value, op));
        value
    }

    pub(crate) fn grid(&mut self, which: GridValue, axis: usize) -> Value {
        self.emit(DType::Int32, Op::Input(Input::Grid(which, axis)))
    }

    pub(crate) fn get(&mut self, variable: Variable) -> Value {
        self.emit(self.function.variables[variable].dtype, Op::Get(variable))
    }

    pub(crate) fn assign(&mut self, variable: Variable, value: Value) {
        self.push(Action::Assign(variable, value));
    }

    pub(crate) fn unary(&mut self, op: UnaryOp, a: Value) -> Value {
        self.emit(self.dtype(a), Op::Unary(op, a))
    }

    pub(crate) fn not(&mut self, a: Value) -> Value {
        self.unary(UnaryOp::Not, a)
    }

    pub(crate) fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        self.emit(self.dtype(a), Op::Binary(op, a, b))
    }

    /// `binary` with an integer constant of `a`'s type on the right.
    pub(crate) fn binary_with(&mut self, op: BinaryOp, a: Value, b: i64) -> Value {
        let b = self.bits(self.dtype(a), b as u64);
        self.binary(op, a, b)
    }

    pub(crate) fn compare(&mut self, op: CompareOp, a: Value, b: Value) -> Value {
        self.emit(DType::Bool, Op::Compare(op, a, b))
    }

    /// `compare` with an integer constant of `a`'s type on the right.
    pub(crate) fn compare_with(&mut self, op: CompareOp, a: Value, b: i64) -> Value {
        let b = self.bits(self.dtype(a), b as u64);
        self.compare(op, a, b)
    }

    pub(crate) fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        self.emit(self.dtype(yes), Op::Select(condition, yes, no))
    }

    pub(crate) fn cast(&mut self, value: Value, to: DType) -> Value {
        self.emit(to, Op::Cast(value))
    }

    pub(crate) fn bitcast(&mut self, value: Value, to: DType) -> Value {
        self.emit(to, Op::Bitcast(value))
    }

    pub(crate) fn join(&mut self, low: Value, high: Value, to: DType) -> Value {
        self.emit(to, Op::Join(low, high))
    }

    /// The low and the high word of a 64-bit value.
    pub(crate) fn halves(&mut self, value: Value) -> [Value; 2] {
        [false, true].map(|high| self.emit(DType::UInt32, Op::Half { value, high }))
    }

    pub(crate) fn math(&mut self, function: MathFn, arguments: &[Value], native: bool) -> Value {
        let dtype = function.result_type(self.dtype(arguments[0]));
        self.emit(dtype, Op::Math { function, arguments: arguments.to_vec(), native })
    }

    pub(crate) fn load(&mut self, access: Access) -> Value {
        self.emit(access.dtype, Op::Load(access))
    }

    pub(crate) fn atomic(&mut self, op: AtomicOp, access: Access, operand: Value, expected: Option<Value>) -> Value {
        self.emit(access.dtype, Op::Atomic { op, access, operand, expected })
    }

    pub(crate) fn call(&mut self, function: &Rc<Function>, arguments: &[Value]) -> Vec<Value> {
        let results: Vec<Value> = function.results.iter().map(|&dtype| self.declare(dtype)).collect();
        self.push(Action::Call { function: function.clone(), arguments: arguments.to_vec(), results: results.clone() });
        results
    }

    /// The existing value or constant that `op` must equal, if there is one.
    pub(crate) fn fold(&mut self, dtype: DType, op: &Op) -> Option<Value> {
        if let Some(bits) = evaluate(&self.function, dtype, op, &|value| self.function.constant(value)) {
            // The simulator warns of a division by zero, so it must see it.
            let by_zero = matches!(*op, Op::Binary(op, _, b) if divides(op) && dtype.is_integer() && self.function.constant(b) == Some(0));
            return (!by_zero).then(|| self.bits(dtype, bits));
        }
        match *op {
            Op::Cast(value) | Op::Bitcast(value) if self.dtype(value) == dtype => Some(value),
            Op::Select(_, yes, no) if yes == no => Some(yes),
            Op::Select(condition, yes, no) => {
                self.function.constant(condition).map(|bits| if bits != 0 { yes } else { no })
            }
            Op::Binary(op, a, b) if !dtype.is_float() => self.identity(op, a, b),
            _ => None,
        }
    }

    fn identity(&self, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        use BinaryOp::*;
        let ones = self.dtype(a).mask();
        match (op, self.function.constant(a), self.function.constant(b)) {
            (Add | Sub | Or | Xor | Shl | Shr | ShlMasked | ShrMasked, _, Some(0))
            | (Mul | Div | FloorDiv, _, Some(1)) => Some(a),
            (Add | Or | Xor, Some(0), _) | (Mul, Some(1), _) | (Mul | And, _, Some(0)) => Some(b),
            (Mul | And, Some(0), _) => Some(a),
            (And, _, Some(bits)) | (Or, Some(bits), _) if bits == ones => Some(a),
            (And, Some(bits), _) | (Or, _, Some(bits)) if bits == ones => Some(b),
            _ => None,
        }
    }
}

fn divides(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::Div | BinaryOp::Rem | BinaryOp::FloorDiv | BinaryOp::FloorMod)
}

/// The bits of a pure operation of `function`, if `known` gives those of all its operands.
pub(crate) fn evaluate(
    function: &Function,
    dtype: DType,
    op: &Op,
    known: &dyn Fn(Value) -> Option<u64>,
) -> Option<u64> {
    Some(match op {
        Op::Unary(UnaryOp::Opaque, _) => return None,
        Op::Unary(op, a) => op.eval(dtype, known(*a)?),
        Op::Binary(op, a, b) => op.eval(dtype, known(*a)?, known(*b)?),
        Op::Compare(op, a, b) => op.eval(function.dtype(*a), known(*a)?, known(*b)?).into(),
        Op::Select(condition, yes, no) => known(if known(*condition)? != 0 { *yes } else { *no })?,
        Op::Cast(a) => scalar::cast(function.dtype(*a), dtype, known(*a)?),
        Op::Bitcast(a) => known(*a)?,
        Op::Join(low, high) => known(*low)? | known(*high)? << 32,
        Op::Half { value, high } => (known(*value)? >> (32 * u32::from(*high))) & u64::from(u32::MAX),
        Op::Math { function: math, arguments, .. } => {
            let mut bits = [0; 3];
            for (slot, argument) in bits.iter_mut().zip(arguments) {
                *slot = known(*argument)?;
            }
            math.eval(function.dtype(*arguments.first()?), bits)
        }
        Op::Lookup(table, index) => *table.bits.get(known(*index)? as usize)?,
        Op::Input(_) | Op::Get(_) | Op::Load(_) | Op::Atomic { .. } | Op::GroupCount(_) | Op::Warp { .. } => {
            return None;
        }
    })
}
