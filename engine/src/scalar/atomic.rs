use super::{BinaryOp, DType, float_value};

/// What an atomic operation leaves in its cell. Each gives back the value that was there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum AtomicOp {
    Add,
    Sub,
    /// A NaN operand leaves the cell as it is, and so does a NaN in the cell.
    Min,
    Max,
    /// As `Min`, but a NaN in the cell gives way.
    NanMin,
    NanMax,
    And,
    Or,
    Xor,
    Exchange,
    /// Stores the operand if the cell's bits equal the expected ones.
    CompareExchange,
    /// CUDA's counter: `0 if old >= operand else old + 1`, unsigned.
    Increment,
    /// CUDA's counter: `operand if old == 0 or old > operand else old - 1`, unsigned.
    Decrement,
}

impl AtomicOp {
    pub(crate) fn accepts(self, dtype: DType) -> bool {
        use AtomicOp::*;
        let wide_enough = matches!(dtype.size(), 4 | 8);
        match self {
            Add | Sub | Min | Max | NanMin | NanMax | Exchange | CompareExchange => {
                wide_enough && (dtype.is_integer() || dtype.is_float())
            }
            And | Or | Xor | Increment | Decrement => wide_enough && dtype.is_integer(),
        }
    }

    /// The cell's new bits. Only `CompareExchange` reads `expected`.
    #[inline(always)]
    pub(crate) fn eval(self, dtype: DType, old: u64, operand: u64, expected: u64) -> u64 {
        use AtomicOp::*;
        match self {
            NanMin | NanMax if dtype.is_float() && float_value(dtype, old).is_nan() => operand,
            Add => BinaryOp::Add.eval(dtype, old, operand),
            Sub => BinaryOp::Sub.eval(dtype, old, operand),
            Min | NanMin => BinaryOp::Min.eval(dtype, old, operand),
            Max | NanMax => BinaryOp::Max.eval(dtype, old, operand),
            And => old & operand,
            Or => old | operand,
            Xor => old ^ operand,
            CompareExchange if old != expected => old,
            Exchange | CompareExchange => operand,
            Increment if old >= operand => 0,
            Increment => old + 1,
            Decrement if old == 0 || old > operand => operand,
            Decrement => old - 1,
        }
    }
}
