//! Each operation, lowered for each kind of device, against its definition in `scalar`, which is the processor's own
//! arithmetic and `libm`. `NDLAB_NUMERIC_SAMPLES` sets how many random operands each gets.

mod interpreter;
mod samples;

use rand_pcg::Pcg64;

use super::order::Shields;
use super::translate::{self, Callees, Origin};
use crate::ir::{self, Action, Builder, Capabilities, Function, Op, Value};
use crate::scalar::{BinaryOp, CompareOp, DType, MathFn, UnaryOp, float_value};
use DType::*;

const INTEGERS: [DType; 4] = [Int32, UInt32, Int64, UInt64];
const FLOATS: [DType; 2] = [Float32, Float64];

/// The devices on which these types are lowered differently.
fn devices(types: &[DType]) -> Vec<Capabilities> {
    let device = |int64, float64| Capabilities { int64, float64, ..Default::default() };
    let mut devices = vec![device(false, false), device(true, true)];
    devices.extend(types.contains(&Float64).then(|| device(true, false)));
    devices
}

/// One operation on a function's parameters.
struct Case {
    function: Function,
    op: Op,
}

impl Case {
    fn new(types: &[DType], result: DType, op: impl Fn(&mut Builder, &[Value]) -> Op) -> Case {
        let mut builder = Builder::new("case");
        let parameters: Vec<_> = types.iter().map(|&dtype| builder.parameter("operand", dtype)).collect();
        let (op, value) = (op(&mut builder, &parameters), builder.declare(result));
        builder.push(Action::Let(value, op.clone()));
        builder.push(Action::Return(vec![value]));
        builder.function.results = vec![result];
        Case { function: builder.finish(), op }
    }

    fn is_exact(&self) {
        self.is_within(0);
    }

    fn is_within(&self, ulps: u64) {
        let Case { function, op } = self;
        let types: Vec<_> = function.parameters.iter().map(|&value| function.dtype(value)).collect();
        let result = function.results[0];
        for device in devices(&[&types[..], &[result]].concat()) {
            let lowered = translate::function(function, Origin::User, &mut Callees::new(device)).unwrap();
            ir::verify_function(&lowered).unwrap();
            for operands in samples::operands(&types, &mut Pcg64::new(7, 11)) {
                let known = |value: Value| function.constant(value).or(operands.get(value.index()).copied());
                let expected = ir::evaluate(function, result, op, &known).unwrap();
                let words = operands.iter().zip(&types).flat_map(|(&bits, dtype)| match dtype.size() {
                    8 if !device.int64 => vec![bits & 0xFFFF_FFFF, bits >> 32],
                    _ => vec![bits],
                });
                let parts = interpreter::call(&lowered, &words.collect::<Vec<_>>(), device);
                let found = parts[0] | parts.get(1).map_or(0, |high| high << 32);
                assert!(
                    agree(result, found, expected, ulps),
                    "{op:?} of {:?} gives {}, not {}, with {device:?}",
                    operands.iter().zip(&types).map(|(&bits, &dtype)| show(dtype, bits)).collect::<Vec<_>>(),
                    show(result, found),
                    show(result, expected)
                );
            }
        }
    }
}

fn show(dtype: DType, bits: u64) -> String {
    if dtype.is_float() { format!("{dtype} {:e}", float_value(dtype, bits)) } else { format!("{dtype} {bits:#x}") }
}

fn agree(dtype: DType, found: u64, expected: u64, ulps: u64) -> bool {
    if dtype.is_float() && [found, expected].iter().any(|&bits| float_value(dtype, bits).is_nan()) {
        return [found, expected].iter().all(|&bits| float_value(dtype, bits).is_nan());
    }
    found.abs_diff(expected) <= ulps
}

#[test]
fn integer_operators_are_exact() {
    use BinaryOp::*;
    use UnaryOp::*;
    for dtype in INTEGERS {
        for op in [Add, Sub, Mul, MulHigh, Div, Rem, FloorDiv, FloorMod, Xor, Shl, Shr, ShlMasked, ShrMasked, Min, Max]
        {
            Case::new(&[dtype; 2], dtype, |_, it| Op::Binary(op, it[0], it[1])).is_exact();
        }
        for op in [Neg, Not, Abs, PopCount, LeadingZeros, TrailingZeros, ReverseBits] {
            Case::new(&[dtype], dtype, |_, it| Op::Unary(op, it[0])).is_exact();
        }
    }
}

#[test]
fn constant_operands_fold_rightly() {
    use BinaryOp::*;
    for dtype in INTEGERS {
        for op in [Add, Div, Rem, FloorDiv, FloorMod, Shl, Shr, ShrMasked] {
            for constant in [0, 1, 7, 32, 45, 64, 1 << 31, 1 << 63, u64::MAX] {
                Case::new(&[dtype], dtype, |builder, it| Op::Binary(op, it[0], builder.bits(dtype, constant)))
                    .is_exact();
            }
        }
    }
    for (op, constant) in [(Mul, 0.5), (Mul, 1e-310), (Mul, 2f64.powi(1000)), (Div, 4.0), (Div, 5e-324), (Add, 0.0)] {
        Case::new(&[Float64], Float64, |builder, it| Op::Binary(op, it[0], builder.constant(constant))).is_exact();
    }
}

#[test]
fn float_operators_are_exact() {
    use BinaryOp::*;
    for dtype in FLOATS {
        for op in [Add, Sub, Mul, Div, FloorDiv, FloorMod, Min, Max] {
            Case::new(&[dtype; 2], dtype, |_, it| Op::Binary(op, it[0], it[1])).is_exact();
        }
        for op in [UnaryOp::Neg, UnaryOp::Abs] {
            Case::new(&[dtype], dtype, |_, it| Op::Unary(op, it[0])).is_exact();
        }
    }
}

#[test]
fn comparisons_are_exact() {
    use CompareOp::*;
    for dtype in [Bool, Int64, UInt64, Float32, Float64] {
        for op in [Eq, Ne, Lt, Le, Gt, Ge] {
            Case::new(&[dtype; 2], Bool, |_, it| Op::Compare(op, it[0], it[1])).is_exact();
        }
    }
}

#[test]
fn casts_are_exact() {
    let types = [&INTEGERS[..], &FLOATS, &[Bool]].concat();
    for (&from, &to) in types.iter().flat_map(|from| types.iter().map(move |to| (from, to))) {
        Case::new(&[from], to, |_, it| Op::Cast(it[0])).is_exact();
    }
}

fn math(function: MathFn, dtype: DType) -> Case {
    let types: Vec<_> = (0..function.arity()).map(|index| function.argument_type(dtype, index)).collect();
    Case::new(&types, function.result_type(dtype), |_, it| Op::Math { function, arguments: it.to_vec(), native: false })
}

#[test]
fn exact_functions_are_exact() {
    use MathFn::*;
    let whole = [Floor, Ceil, Trunc, Rint, Round, Fmod, Remainder];
    let encoding = [Mantissa, Exponent, Ldexp, Copysign, Nextafter, IsNan, IsInf, IsFinite, SignBit];
    for function in [&whole[..], &encoding, &[Sqrt, Fma]].concat() {
        FLOATS.iter().for_each(|&dtype| math(function, dtype).is_exact());
    }
}

#[test]
fn elementary_functions_are_within_4_ulps() {
    use MathFn::*;
    let growth = [Exp, Exp2, Exp10, Expm1, Log, Log2, Log10, Log1p, Pow, Rsqrt, Cbrt, Hypot];
    let angles = [Sin, Cos, Tan, Asin, Acos, Atan, Atan2, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh];
    for function in [&growth[..], &angles].concat() {
        FLOATS.iter().for_each(|&dtype| math(function, dtype).is_within(4));
    }
}

/// The reference is itself off by a few ULPs in float64, and by more beside the zeros of `lgamma`.
#[test]
fn special_functions_are_near_the_reference() {
    for (function, ulps) in [(MathFn::Erf, 3), (MathFn::Erfc, 8), (MathFn::Gamma, 16)] {
        FLOATS.iter().for_each(|&dtype| math(function, dtype).is_within(ulps));
    }
}

/// How many operands `Shields` hides in a loop body that updates `total` and `lost` from `x`.
fn shields_in(step: impl Fn(&mut Builder, [Value; 3]) -> [Value; 2]) -> usize {
    let mut builder = Builder::new("sum");
    let x = builder.parameter("x", Float32);
    let x = builder.binary(BinaryOp::Mul, x, x);
    let variables = ["total", "lost"].map(|name| builder.temporary(name, Float32));
    let [total, lost] = variables.map(|variable| builder.get(variable));
    for (variable, value) in variables.into_iter().zip(step(&mut builder, [total, lost, x])) {
        builder.assign(variable, value);
    }
    let function = builder.finish();
    let shields = Shields::of(&function);
    function.values.ids().flat_map(|value| shields.around(value)).filter(|&it| it).count()
}

#[test]
fn only_sums_that_could_cancel_are_shielded() {
    use BinaryOp::{Add, Sub};
    assert_eq!(
        shields_in(|builder, [total, lost, x]| [builder.binary(Add, total, x), builder.binary(Sub, lost, x)]),
        0
    );
    let compensated = shields_in(|builder, [total, lost, x]| {
        let term = builder.binary(Sub, x, lost);
        let bumped = builder.binary(Add, total, term);
        let gained = builder.binary(Sub, bumped, total);
        [bumped, builder.binary(Sub, gained, term)]
    });
    assert!(compensated >= 4, "{compensated}");
}
