//! Python's built-ins, `math`, `cmath` and `operator`.

use std::f64::consts;

use super::{Builtin, Intrinsic, Member, Namespace, Numeric, Table, library, module};
use crate::scalar::MathFn::{self, *};
use crate::syntax::{BinaryOperator, CompareOperator, UnaryOperator};

pub const ROOT: Table = &[
    ("builtins", module(Namespace::Builtins)),
    ("math", module(Namespace::Math)),
    ("cmath", module(Namespace::Cmath)),
    ("operator", module(Namespace::Operator)),
    ("numpy", module(Namespace::Numpy)),
    ("dpnp", module(Namespace::Numpy)),
    ("dpctl", module(Namespace::Dpctl)),
    ("numba", module(Namespace::Numba)),
    ("numba_dppy", module(Namespace::Dpex)),
    ("numba_dpex", module(Namespace::Dpex)),
];

const fn builtin(which: Builtin) -> Member {
    Member::Function(Intrinsic::Builtin(which))
}

const fn python(what: Numeric) -> Member {
    Member::Function(Intrinsic::Python(what))
}

const fn math(function: MathFn) -> Member {
    python(Numeric::Math(function))
}

const fn cmath(function: MathFn) -> Member {
    Member::Function(Intrinsic::Complex(Numeric::Math(function)))
}

pub const BUILTINS: Table = &[
    ("range", builtin(Builtin::Range)),
    ("len", builtin(Builtin::Len)),
    ("enumerate", builtin(Builtin::Enumerate)),
    ("zip", builtin(Builtin::Zip)),
    ("reversed", builtin(Builtin::Reversed)),
    ("tuple", builtin(Builtin::Tuple)),
    ("min", builtin(Builtin::Min)),
    ("max", builtin(Builtin::Max)),
    ("round", builtin(Builtin::Round)),
    ("pow", builtin(Builtin::Pow)),
    ("bool", builtin(Builtin::Bool)),
    ("int", builtin(Builtin::Int)),
    ("float", builtin(Builtin::Float)),
    ("complex", builtin(Builtin::Complex)),
    ("isinstance", builtin(Builtin::IsInstance)),
    ("ord", builtin(Builtin::Ord)),
    ("print", builtin(Builtin::Print)),
    ("abs", python(Numeric::Abs)),
    ("divmod", python(Numeric::Divmod)),
    ("sum", library("total")),
    ("any", library("any_true")),
    ("all", library("all_true")),
];

pub const CONSTANTS: Table = &[
    ("pi", Member::Float(consts::PI)),
    ("tau", Member::Float(consts::TAU)),
    ("e", Member::Float(consts::E)),
    ("inf", Member::Float(f64::INFINITY)),
    ("nan", Member::Float(f64::NAN)),
];

pub const MATH: Table = &[
    ("sqrt", math(Sqrt)),
    ("cbrt", math(Cbrt)),
    ("exp", math(Exp)),
    ("exp2", math(Exp2)),
    ("expm1", math(Expm1)),
    ("log", python(Numeric::Logarithm)),
    ("log2", math(Log2)),
    ("log10", math(Log10)),
    ("log1p", math(Log1p)),
    ("sin", math(Sin)),
    ("cos", math(Cos)),
    ("tan", math(Tan)),
    ("asin", math(Asin)),
    ("acos", math(Acos)),
    ("atan", math(Atan)),
    ("atan2", math(Atan2)),
    ("sinh", math(Sinh)),
    ("cosh", math(Cosh)),
    ("tanh", math(Tanh)),
    ("asinh", math(Asinh)),
    ("acosh", math(Acosh)),
    ("atanh", math(Atanh)),
    ("erf", math(Erf)),
    ("erfc", math(Erfc)),
    ("gamma", math(Gamma)),
    ("lgamma", math(Lgamma)),
    ("floor", python(Numeric::Whole(Floor))),
    ("ceil", python(Numeric::Whole(Ceil))),
    ("trunc", python(Numeric::Whole(Trunc))),
    ("isnan", math(IsNan)),
    ("isinf", math(IsInf)),
    ("isfinite", math(IsFinite)),
    ("pow", math(Pow)),
    ("hypot", math(Hypot)),
    ("fmod", math(Fmod)),
    ("remainder", math(Remainder)),
    ("copysign", math(Copysign)),
    ("nextafter", math(Nextafter)),
    ("ldexp", math(Ldexp)),
    ("fma", math(Fma)),
    ("frexp", python(Numeric::Frexp)),
    ("modf", python(Numeric::Modf)),
    ("fabs", library("fabs")),
    ("degrees", library("degrees")),
    ("radians", library("radians")),
    ("isclose", library("isclose")),
    ("gcd", library("gcd")),
    ("lcm", library("lcm")),
    ("isqrt", library("isqrt")),
    ("factorial", library("factorial")),
    ("comb", library("comb")),
    ("perm", library("perm")),
    ("prod", library("product")),
];

pub const CMATH: Table = &[
    ("sqrt", cmath(Sqrt)),
    ("exp", cmath(Exp)),
    ("log", Member::Function(Intrinsic::Complex(Numeric::Logarithm))),
    ("log10", cmath(Log10)),
    ("sin", cmath(Sin)),
    ("cos", cmath(Cos)),
    ("tan", cmath(Tan)),
    ("asin", cmath(Asin)),
    ("acos", cmath(Acos)),
    ("atan", cmath(Atan)),
    ("sinh", cmath(Sinh)),
    ("cosh", cmath(Cosh)),
    ("tanh", cmath(Tanh)),
    ("asinh", cmath(Asinh)),
    ("acosh", cmath(Acosh)),
    ("atanh", cmath(Atanh)),
    ("isnan", cmath(IsNan)),
    ("isinf", cmath(IsInf)),
    ("isfinite", cmath(IsFinite)),
    ("phase", library("complex_phase")),
    ("polar", library("complex_polar")),
    ("rect", library("complex_rect")),
    ("isclose", library("isclose")),
    ("infj", Member::Imaginary(f64::INFINITY)),
    ("nanj", Member::Imaginary(f64::NAN)),
];

pub const OPERATOR: Table = &[
    ("add", python(Numeric::Binary(BinaryOperator::Add))),
    ("sub", python(Numeric::Binary(BinaryOperator::Subtract))),
    ("mul", python(Numeric::Binary(BinaryOperator::Multiply))),
    ("truediv", python(Numeric::Binary(BinaryOperator::Divide))),
    ("floordiv", python(Numeric::Binary(BinaryOperator::FloorDivide))),
    ("mod", python(Numeric::Binary(BinaryOperator::Modulo))),
    ("pow", python(Numeric::Binary(BinaryOperator::Power))),
    ("lshift", python(Numeric::Binary(BinaryOperator::ShiftLeft))),
    ("rshift", python(Numeric::Binary(BinaryOperator::ShiftRight))),
    ("and_", python(Numeric::Binary(BinaryOperator::BitAnd))),
    ("or_", python(Numeric::Binary(BinaryOperator::BitOr))),
    ("xor", python(Numeric::Binary(BinaryOperator::BitXor))),
    ("neg", python(Numeric::Unary(UnaryOperator::Negate))),
    ("pos", python(Numeric::Unary(UnaryOperator::Plus))),
    ("invert", python(Numeric::Unary(UnaryOperator::Invert))),
    ("not_", python(Numeric::Unary(UnaryOperator::Not))),
    ("abs", python(Numeric::Abs)),
    ("eq", python(Numeric::Compare(CompareOperator::Equal))),
    ("ne", python(Numeric::Compare(CompareOperator::NotEqual))),
    ("lt", python(Numeric::Compare(CompareOperator::Less))),
    ("le", python(Numeric::Compare(CompareOperator::LessEqual))),
    ("gt", python(Numeric::Compare(CompareOperator::Greater))),
    ("ge", python(Numeric::Compare(CompareOperator::GreaterEqual))),
];
