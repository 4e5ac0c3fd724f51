//! Operations on values.

use naga::{BinaryOperator, BuiltIn, Expression, MathFunction, UnaryOperator};

use super::function::{Expr, Writer, not_target};
use super::globals::{literal, scalar};
use crate::ir::*;
use crate::scalar::{BinaryOp, CompareOp, DType, MathFn, UnaryOp};
use crate::source::Result;

impl Writer<'_, '_> {
    pub fn operation(&mut self, op: &Op, dtype: DType) -> Result<Expr> {
        Ok(match *op {
            Op::Input(Input::Argument { parameter, .. }) => {
                let lowered = self.globals.lowered;
                let uniform = self.uniform((parameter - lowered.writable.len()) as u32);
                self.name(uniform, &lowered.target.parameters[parameter].name)
            }
            Op::Input(Input::Grid(which, axis)) => self.id(which, axis)?,
            Op::Get(variable) => {
                let (pointer, source) = (self.variable(variable), self.source);
                let now = self.emit(Expression::Load { pointer });
                self.name(now, &source.variables[variable].name)
            }
            Op::Unary(op, a) => {
                let a = self.value(a)?;
                self.unary(op, a, dtype)
            }
            Op::Binary(op, a, b) => self.arithmetic(op, a, b, dtype)?,
            Op::Compare(op, a, b) => {
                let (a, b) = (self.value(a)?, self.value(b)?);
                self.binary(comparison(op), a, b)
            }
            Op::Select(condition, yes, no) => {
                let (condition, accept, reject) = (self.value(condition)?, self.value(yes)?, self.value(no)?);
                self.emit(Expression::Select { condition, accept, reject })
            }
            Op::Cast(a) => {
                let (from, a) = (self.source.dtype(a), self.value(a)?);
                self.cast(a, from, dtype)
            }
            Op::Bitcast(a) => {
                let (from, a) = (self.source.dtype(a), self.value(a)?);
                self.bitcast(a, from, dtype)
            }
            Op::Join(low, high) => {
                let (low, high) = (self.value(low)?, self.value(high)?);
                let [low, high] = [low, high].map(|half| self.cast(half, DType::UInt32, DType::UInt64));
                let width = self.constant(DType::UInt32, 32);
                let high = self.binary(BinaryOperator::ShiftLeft, high, width);
                let bits = self.binary(BinaryOperator::InclusiveOr, high, low);
                self.bitcast(bits, DType::UInt64, dtype)
            }
            Op::Half { value, high } => {
                let (from, whole) = (self.source.dtype(value), self.value(value)?);
                let mut bits = self.bitcast(whole, from, DType::UInt64);
                if high {
                    let width = self.constant(DType::UInt32, 32);
                    bits = self.binary(BinaryOperator::ShiftRight, bits, width);
                }
                self.cast(bits, DType::UInt64, DType::UInt32)
            }
            Op::Math { function, ref arguments, .. } => {
                let arguments = arguments.iter().map(|&value| self.value(value)).collect::<Result<Vec<_>>>()?;
                self.math(builtin(function).ok_or_else(not_target)?, &arguments)
            }
            Op::Lookup(ref table, index) if self.globals.has_large_arrays => {
                let components = table.bits.iter().map(|&bits| self.constant(table.dtype, bits)).collect();
                let ty = self.globals.table_type(table);
                let whole = self.emit(Expression::Compose { ty, components });
                self.element(whole, index, table.bits.len() as u32)?
            }
            Op::Lookup(ref table, index) => {
                let variable = self.globals.table(table);
                let base = self.declare(Expression::GlobalVariable(variable));
                let pointer = self.element(base, index, table.bits.len() as u32)?;
                self.emit(Expression::Load { pointer })
            }
            Op::Load(ref access) => {
                let pointer = self.cell(access)?;
                let loaded = self.emit(Expression::Load { pointer });
                self.name(loaded, &format!("from_{}", access.name))
            }
            Op::Atomic { op, ref access, operand, expected } => self.atomic(op, access, operand, expected)?,
            Op::GroupCount(vote) => self.count_votes(vote)?,
            Op::Input(Input::Extent { .. } | Input::Stride { .. }) | Op::Warp { .. } => return Err(not_target()),
        })
    }

    /// WGSL has no literal for NaN or an infinity, and compilers may flush a subnormal one or drop a zero's sign.
    /// The shortest digits of the greatest float32 stand for a greater number, which Chromium refuses.
    pub fn constant(&mut self, dtype: DType, bits: u64) -> Expr {
        let is_plain = match dtype {
            DType::Float32 => bits == 0 || (f32::MIN_POSITIVE..f32::MAX).contains(&f32::from_bits(bits as u32).abs()),
            DType::Float64 => bits == 0 || f64::from_bits(bits).is_normal(),
            _ => true,
        };
        if is_plain {
            self.declare(Expression::Literal(literal(dtype, bits)))
        } else {
            self.hidden_constant(dtype, bits)
        }
    }

    /// A constant that no compiler can fold, and so cannot refuse.
    pub fn hidden_constant(&mut self, dtype: DType, bits: u64) -> Expr {
        let bits = self.declare(Expression::Literal(literal(unsigned(dtype), bits)));
        self.hide(bits, unsigned(dtype), dtype)
    }

    /// The bits of `a` as a `to`, after a trip through the run-time zero.
    fn hide(&mut self, a: Expr, from: DType, to: DType) -> Expr {
        let word = unsigned(from);
        let (bits, zero) = (self.bitcast(a, from, word), self.uniform(self.globals.zero));
        let zero = self.name(zero, "zero");
        let zero = self.cast(zero, DType::UInt32, word);
        let same = self.binary(BinaryOperator::ExclusiveOr, bits, zero);
        self.bitcast(same, word, to)
    }

    fn uniform(&mut self, index: u32) -> Expr {
        let base = self.declare(Expression::GlobalVariable(self.globals.uniforms));
        let path = self.globals.path_to(index);
        let pointer = path.fold(base, |base, index| self.emit(Expression::AccessIndex { base, index }));
        self.emit(Expression::Load { pointer })
    }

    fn id(&mut self, which: GridValue, axis: usize) -> Result<Expr> {
        let builtin = match which {
            GridValue::GlobalId => BuiltIn::GlobalInvocationId,
            GridValue::LocalId => BuiltIn::LocalInvocationId,
            GridValue::GroupId => BuiltIn::WorkGroupId,
            GridValue::GlobalSize | GridValue::LocalSize | GridValue::GroupCount => return Err(not_target()),
        };
        if !self.ids.contains_key(&which) {
            let ty = self.globals.vector_type(naga::VectorSize::Tri, DType::UInt32);
            let argument = self.argument(&which.to_string(), ty, Some(naga::Binding::BuiltIn(builtin)));
            self.ids.insert(which, argument);
        }
        let id = self.emit(Expression::AccessIndex { base: self.ids[&which], index: axis as u32 });
        Ok(self.cast(id, DType::UInt32, DType::Int32))
    }

    fn unary(&mut self, op: UnaryOp, expr: Expr, dtype: DType) -> Expr {
        match op {
            UnaryOp::Neg if dtype.is_unsigned() => {
                let zero = self.constant(dtype, 0);
                self.binary(BinaryOperator::Subtract, zero, expr)
            }
            UnaryOp::Neg => self.emit(Expression::Unary { op: UnaryOperator::Negate, expr }),
            UnaryOp::Not if dtype == DType::Bool => {
                self.emit(Expression::Unary { op: UnaryOperator::LogicalNot, expr })
            }
            UnaryOp::Not => self.emit(Expression::Unary { op: UnaryOperator::BitwiseNot, expr }),
            UnaryOp::Abs => self.math(MathFunction::Abs, &[expr]),
            UnaryOp::PopCount => self.math(MathFunction::CountOneBits, &[expr]),
            UnaryOp::LeadingZeros => self.math(MathFunction::CountLeadingZeros, &[expr]),
            UnaryOp::TrailingZeros => self.math(MathFunction::CountTrailingZeros, &[expr]),
            UnaryOp::ReverseBits => self.math(MathFunction::ReverseBits, &[expr]),
            UnaryOp::Opaque => self.hide(expr, dtype, dtype),
        }
    }

    fn arithmetic(&mut self, op: BinaryOp, a: Value, b: Value, dtype: DType) -> Result<Expr> {
        use BinaryOp::*;
        let left = self.value(a)?;
        let right = match (op, self.source.constant(b)) {
            (ShlMasked | ShrMasked, _) => self.shift_count(b, dtype)?,
            (Div | Rem, Some(0)) => self.hidden_constant(dtype, 0),
            _ => self.value(b)?,
        };
        let operator = match (op, dtype) {
            (And, DType::Bool) => BinaryOperator::LogicalAnd,
            (Or, DType::Bool) => BinaryOperator::LogicalOr,
            (Xor, DType::Bool) => BinaryOperator::NotEqual,
            (Add, _) => BinaryOperator::Add,
            (Sub, _) => BinaryOperator::Subtract,
            (Mul, _) => BinaryOperator::Multiply,
            (Div, _) => BinaryOperator::Divide,
            (Rem, _) => BinaryOperator::Modulo,
            (And, _) => BinaryOperator::And,
            (Or, _) => BinaryOperator::InclusiveOr,
            (Xor, _) => BinaryOperator::ExclusiveOr,
            (ShlMasked, _) => BinaryOperator::ShiftLeft,
            (ShrMasked, _) => BinaryOperator::ShiftRight,
            (Min, _) => return Ok(self.math(MathFunction::Min, &[left, right])),
            (Max, _) => return Ok(self.math(MathFunction::Max, &[left, right])),
            (MulHigh | FloorDiv | FloorMod | Shl | Shr, _) => return Err(not_target()),
        };
        Ok(self.binary(operator, left, right))
    }

    /// WGSL masks a count by itself, but SPIR-V does not.
    fn shift_count(&mut self, count: Value, dtype: DType) -> Result<Expr> {
        let mask = u64::from(dtype.bits() - 1);
        if let Some(bits) = self.source.constant(count) {
            return Ok(self.constant(DType::UInt32, bits & mask));
        }
        let count = self.value(count)?;
        let (count, mask) = (self.cast(count, dtype, DType::UInt32), self.constant(DType::UInt32, mask));
        Ok(self.binary(BinaryOperator::And, count, mask))
    }

    pub fn binary(&mut self, op: BinaryOperator, left: Expr, right: Expr) -> Expr {
        self.emit(Expression::Binary { op, left, right })
    }

    fn math(&mut self, fun: MathFunction, arguments: &[Expr]) -> Expr {
        let [arg1, arg2] = [1, 2].map(|index| arguments.get(index).copied());
        self.emit(Expression::Math { fun, arg: arguments[0], arg1, arg2, arg3: None })
    }

    /// An integer changes its width before its sign, so that the old sign decides how it is extended.
    fn cast(&mut self, mut expr: Expr, mut from: DType, to: DType) -> Expr {
        if from.is_integer() && to.is_integer() && from.size() != to.size() {
            from = DType::of(from.kind(), to.size()).unwrap_or(to);
            expr = self.emit(Expression::As { expr, target: scalar(from) });
        }
        if from == to { expr } else { self.emit(Expression::As { expr, target: scalar(to) }) }
    }

    fn bitcast(&mut self, expr: Expr, from: DType, to: DType) -> Expr {
        if from == to {
            return expr;
        }
        let ty = self.globals.scalar_type(to);
        self.emit(Expression::Bitcast { expr, ty })
    }
}

fn unsigned(dtype: DType) -> DType {
    if dtype.size() == 8 { DType::UInt64 } else { DType::UInt32 }
}

fn comparison(op: CompareOp) -> BinaryOperator {
    match op {
        CompareOp::Eq => BinaryOperator::Equal,
        CompareOp::Ne => BinaryOperator::NotEqual,
        CompareOp::Lt => BinaryOperator::Less,
        CompareOp::Le => BinaryOperator::LessEqual,
        CompareOp::Gt => BinaryOperator::Greater,
        CompareOp::Ge => BinaryOperator::GreaterEqual,
    }
}

fn builtin(function: MathFn) -> Option<MathFunction> {
    Some(match function {
        MathFn::Sqrt => MathFunction::Sqrt,
        MathFn::Rsqrt => MathFunction::InverseSqrt,
        MathFn::Fma => MathFunction::Fma,
        MathFn::Floor => MathFunction::Floor,
        MathFn::Ceil => MathFunction::Ceil,
        MathFn::Trunc => MathFunction::Trunc,
        MathFn::Rint => MathFunction::Round,
        MathFn::Exp => MathFunction::Exp,
        MathFn::Exp2 => MathFunction::Exp2,
        MathFn::Log => MathFunction::Log,
        MathFn::Log2 => MathFunction::Log2,
        MathFn::Pow => MathFunction::Pow,
        MathFn::Sin => MathFunction::Sin,
        MathFn::Cos => MathFunction::Cos,
        MathFn::Tan => MathFunction::Tan,
        MathFn::Asin => MathFunction::Asin,
        MathFn::Acos => MathFunction::Acos,
        MathFn::Atan => MathFunction::Atan,
        MathFn::Atan2 => MathFunction::Atan2,
        MathFn::Sinh => MathFunction::Sinh,
        MathFn::Cosh => MathFunction::Cosh,
        MathFn::Tanh => MathFunction::Tanh,
        MathFn::Asinh => MathFunction::Asinh,
        MathFn::Acosh => MathFunction::Acosh,
        MathFn::Atanh => MathFunction::Atanh,
        MathFn::Fmin => MathFunction::Min,
        MathFn::Fmax => MathFunction::Max,
        _ => return None,
    })
}
