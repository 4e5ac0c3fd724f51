//! `bool`, `int`, `float` and `complex`, and the built-in functions on numbers.

use num_bigint::{BigInt, Sign};
use num_complex::Complex64;
use num_traits::{Float, Signed, Zero};

use crate::host::protocol::{check_bits, str_repr, to_big, whole_float};
use crate::host::{Args, Error, Member, NativeClass, Result, Value, Vm, function, method, property};
use crate::source::limits;
use crate::syntax::BinaryOperator;

pub static BOOL: NativeClass = NativeClass::new("bool", "`True` or `False`.", &[])
    .extends(&[&INT])
    .constructor("bool(value=False, /)", |vm, args| Ok(vm.truth(&args[0])?.into()));

pub static INT: NativeClass = NativeClass::new(
    "int",
    "An integer of any size.",
    &[
        REAL_ROWS,
        &[
            property("numerator", "Itself.", |vm, args| Ok(vm.big_int(&args.receiver)?.into())),
            property("denominator", "1.", |_, _| Ok(1.into())),
            method("bit_length()", "The bits that its size needs.", |vm, args| {
                Ok(vm.big_int(&args.receiver)?.bits().into())
            }),
            method("bit_count()", "The ones in its size.", |vm, args| {
                Ok(vm.big_int(&args.receiver)?.magnitude().count_ones().into())
            }),
            method("as_integer_ratio()", "Itself and 1.", |vm, args| {
                Ok(Value::tuple([vm.big_int(&args.receiver)?, 1.into()]))
            }),
            method("to_bytes(length=1, byteorder='big', *, signed=False)", "Its bytes.", to_bytes),
            function(
                "from_bytes(bytes, byteorder='big', *, signed=False)",
                "The integer with these bytes.",
                from_bytes,
            ),
        ],
    ],
)
.constructor("int(value=0, /, base=None)", int);

pub static FLOAT: NativeClass = NativeClass::new(
    "float",
    "A 64-bit floating-point number.",
    &[
        REAL_ROWS,
        &[
            method("is_integer()", "Whether it is whole.", |vm, args| {
                Ok((vm.float(&args.receiver)?.fract() == 0.0).into())
            }),
            method("as_integer_ratio()", "The fraction that it equals, in lowest terms.", |vm, args| {
                let value = vm.float(&args.receiver)?;
                whole_float(value)?;
                Ok(Value::tuple(ratio(value)))
            }),
            method("hex()", "Its exact value in hexadecimal.", |vm, args| {
                Ok(hexadecimal(vm.float(&args.receiver)?).into())
            }),
        ],
    ],
)
.constructor("float(value=0.0, /)", |vm, args| match args[0].as_str() {
    Some(text) => parse_float(text.trim())
        .map(Value::from)
        .ok_or_else(|| Error::value_error(format!("could not convert string to float: {}", str_repr(text)))),
    None => convertible(vm, &args[0], "float", &["__float__", "__index__"])
        .and_then(|number| vm.float(&number))
        .map(Value::from),
});

pub static COMPLEX: NativeClass = NativeClass::new(
    "complex",
    "A pair of floats.",
    &[&[
        property("real", "The real part.", |vm, args| Ok(vm.complex(&args.receiver)?.re.into())),
        property("imag", "The imaginary part.", |vm, args| Ok(vm.complex(&args.receiver)?.im.into())),
        method("conjugate()", "With the imaginary part negated.", |vm, args| {
            Ok(vm.complex(&args.receiver)?.conj().into())
        }),
    ]],
)
.constructor("complex(real=0, imag=None)", |vm, args| {
    if let Some(text) = args[0].as_str() {
        return Ok(parse_complex(text)
            .ok_or_else(|| Error::value_error("complex() arg is a malformed string"))?
            .into());
    }
    let (real, imaginary): (Complex64, Option<Complex64>) = args.unpack(vm)?;
    let sum = |b: Complex64| Complex64::new(real.re - b.im, if real.im == 0.0 { b.re } else { real.im + b.re });
    Ok(imaginary.map_or(real, sum).into())
});

const REAL_ROWS: &[Member] = &[
    property("real", "Itself.", |_, args| Ok(args.receiver.clone())),
    property("imag", "Zero.", |_, args| {
        Ok(if matches!(args.receiver, Value::Float(_)) { 0.0.into() } else { 0.into() })
    }),
    method("conjugate()", "Itself.", |_, args| Ok(args.receiver.clone())),
];

pub static ROWS: &[Member] = &[
    function("abs(x, /)", "The size of a number.", |vm, args| match args[0].plain() {
        _ if let Some(size) = vm.call_special(&args[0], "__abs__", [])? => Ok(size),
        Value::Int(value) => Ok(value.unsigned_abs().into()),
        Value::Float(value) => Ok(value.abs().into()),
        Value::Complex(value) => Ok(value.norm().into()),
        other if let Some(value) = to_big(other) => Ok(value.abs().into()),
        other => Err(Error::type_error(format!("bad operand type for abs(): '{}'", other.type_name()))),
    }),
    function("divmod(a, b, /)", "`a // b` and `a % b`.", |vm, args| {
        if let Some(pair) = vm.call_special(&args[0], "__divmod__", [args[1].clone()])? {
            return Ok(pair);
        }
        let quotient = vm.binary(BinaryOperator::FloorDivide, &args[0], &args[1])?;
        Ok(Value::tuple([quotient, vm.binary(BinaryOperator::Modulo, &args[0], &args[1])?]))
    }),
    function("pow(base, exp, mod=None)", "`base ** exp`, modulo `mod` if given.", power),
    function(
        "round(number, ndigits=None)",
        "The nearest number with so many decimals; a tie goes to the even one.",
        round,
    ),
    function("bin(integer, /)", "In binary, after `0b`.", |vm, args| in_base(vm, args, "#b")),
    function("oct(integer, /)", "In octal, after `0o`.", |vm, args| in_base(vm, args, "#o")),
    function("hex(integer, /)", "In hexadecimal, after `0x`.", |vm, args| in_base(vm, args, "#x")),
];

fn in_base(vm: &mut Vm, args: &Args, spec: &str) -> Result<Value> {
    let integer = vm.big_int(&args[0])?.into();
    Ok(vm.format(&integer, spec)?.into())
}

fn convertible(vm: &mut Vm, value: &Value, target: &str, methods: &[&str]) -> Result<Value> {
    vm.as_number(value, methods)?.filter(|number| !matches!(number, Value::Complex(_))).ok_or_else(|| {
        let error = Error::type_error(format!(
            "{target}() argument must be a string or a real number, not '{}'",
            value.type_name()
        ));
        if vm.is_iterable(value) { error.help("convert an array with `.astype(...)`, or take one item") } else { error }
    })
}

fn int(vm: &mut Vm, args: &Args) -> Result<Value> {
    let base: Option<u32> = args.get(vm, 1)?;
    let text = match args[0].plain() {
        Value::Str(text) => text.to_string(),
        Value::Bytes(bytes) => String::from_utf8_lossy(bytes).into(),
        _ if base.is_some() => return Err(Error::type_error("int() can't convert non-string with explicit base")),
        _ => {
            return match convertible(vm, &args[0], "int", &["__int__", "__index__"])? {
                Value::Float(value) => whole_float(value),
                Value::Bool(value) => Ok(Value::Int(value.into())),
                integer => Ok(integer),
            };
        }
    };
    let base = base.unwrap_or(10);
    if base == 1 || base > 36 {
        return Err(Error::value_error("int() base must be >= 2 and <= 36, or 0"));
    }
    if text.len() > limits::INTEGER_DIGITS && !base.is_power_of_two() {
        let digits = limits::INTEGER_DIGITS;
        return Err(Error::value_error(format!("Exceeds the limit ({digits} digits) for integer string conversion")));
    }
    check_bits(text.len() as u64 * u64::from(base.max(2).ilog2()))?;
    let invalid = || Error::value_error(format!("invalid literal for int() with base {base}: {}", str_repr(&text)));
    Ok(parse_int(&text.trim().to_ascii_lowercase(), base).ok_or_else(invalid)?.into())
}

/// `None` unless each underscore is between two digits.
fn without_underscores(text: &str) -> Option<String> {
    let is_digit = |letter: char| letter.is_ascii_alphanumeric();
    let is_inside = |(at, _): (usize, _)| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit);
    text.match_indices('_').all(is_inside).then(|| text.replace('_', ""))
}

fn parse_int(text: &str, base: u32) -> Option<BigInt> {
    let cleaned = without_underscores(text)?;
    let unsigned = cleaned.strip_prefix(['+', '-']).unwrap_or(&cleaned);
    let prefixed = [("0b", 2), ("0o", 8), ("0x", 16)]
        .into_iter()
        .filter(|&(_, implied)| base == 0 || base == implied)
        .find_map(|(prefix, implied)| Some((unsigned.strip_prefix(prefix)?, implied)));
    let (digits, base) = prefixed.unwrap_or((unsigned, if base == 0 { 10 } else { base }));
    let size = BigInt::parse_bytes(digits.as_bytes(), base).filter(|_| !digits.starts_with(['+', '-']))?;
    Some(if text.starts_with('-') { -size } else { size })
}

fn parse_float(text: &str) -> Option<f64> {
    without_underscores(text)?.parse().ok()
}

fn parse_complex(text: &str) -> Option<Complex64> {
    let text = text.trim().trim_start_matches('(').trim_end_matches(')').to_ascii_lowercase();
    let Some(body) = text.strip_suffix('j') else { return parse_float(&text).map(Into::into) };
    let split = body.rmatch_indices(['+', '-']).map(|(at, _)| at).find(|&at| !body[..at].ends_with('e'));
    let (real, imaginary) = body.split_at(split.unwrap_or(0));
    let imaginary = if matches!(imaginary, "" | "+" | "-") {
        parse_float(&format!("{imaginary}1"))
    } else {
        parse_float(imaginary)
    };
    Some(Complex64::new(if real.is_empty() { 0.0 } else { parse_float(real)? }, imaginary?))
}

fn ratio(value: f64) -> [BigInt; 2] {
    let (mantissa, exponent, sign) = value.integer_decode();
    if value == 0.0 {
        return [0.into(), 1.into()];
    }
    let exponent = i32::from(exponent) + mantissa.trailing_zeros() as i32;
    [
        (BigInt::from(mantissa >> mantissa.trailing_zeros()) * sign) << exponent.max(0),
        BigInt::from(1) << (-exponent).max(0),
    ]
}

fn hexadecimal(value: f64) -> String {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    let (fraction, exponent) = (value.to_bits() & ((1 << 52) - 1), (value.abs().to_bits() >> 52) as i64);
    match exponent {
        2047 => value.to_string().to_lowercase(),
        0 if fraction == 0 => format!("{sign}0x0.0p+0"),
        _ => format!("{sign}0x{}.{fraction:013x}p{:+}", exponent.min(1), exponent.max(1) - 1023),
    }
}

fn power(vm: &mut Vm, args: &Args) -> Result<Value> {
    let Some(modulus) = args.given(2) else { return vm.binary(BinaryOperator::Power, &args[0], &args[1]) };
    let (mut base, exponent, modulus) = (vm.big_int(&args[0])?, vm.big_int(&args[1])?, vm.big_int(modulus)?);
    if modulus.is_zero() {
        return Err(Error::value_error("pow() 3rd argument cannot be 0"));
    }
    if exponent.bits().max(modulus.bits()) > limits::MODULAR_BITS {
        return Err(Error::limit(format!(
            "`pow` with a modulus takes numbers of at most {} bits",
            limits::MODULAR_BITS
        )));
    }
    if exponent.is_negative() {
        base =
            base.modinv(&modulus).ok_or_else(|| Error::value_error("base is not invertible for the given modulus"))?;
    }
    Ok(base.modpow(&exponent.abs(), &modulus).into())
}

/// `numerator / denominator` to the nearest integer, and to the even one at a tie.
fn divide_to_even([numerator, denominator]: [BigInt; 2]) -> BigInt {
    let (quotient, twice_rest): (BigInt, BigInt) = (numerator.abs() / &denominator, numerator.abs() % &denominator * 2);
    let rounds_up = twice_rest > denominator || (twice_rest == denominator && quotient.bit(0));
    (quotient + u8::from(rounds_up)) * numerator.signum()
}

fn round(vm: &mut Vm, args: &Args) -> Result<Value> {
    if let Some(rounded) = vm.call_special(&args[0], "__round__", Vec::from_iter(args.given(1).cloned()))? {
        return Ok(rounded);
    }
    let digits: Option<i64> = args.get(vm, 1)?;
    let unit = |digits: i64| BigInt::from(10).pow(digits.unsigned_abs().min(limits::INTEGER_DIGITS as u64) as u32);
    match (args[0].plain(), digits) {
        (Value::Float(value), None) => whole_float(value.round_ties_even()),
        (Value::Float(value), Some(digits)) if !value.is_finite() || digits > 400 => Ok((*value).into()),
        (Value::Float(value), Some(digits @ 0..)) => {
            Ok(format!("{value:.*}", digits as usize).parse().unwrap_or(*value).into())
        }
        (Value::Float(value), Some(digits)) => {
            let [numerator, denominator] = ratio(*value);
            let rounded = divide_to_even([numerator, denominator * unit(digits)]) * unit(digits);
            Ok(vm.float(&rounded.into())?.copysign(*value).into())
        }
        (other, digits) => match (to_big(other), digits) {
            (Some(value), Some(digits @ ..0)) => Ok((divide_to_even([value, unit(digits)]) * unit(digits)).into()),
            (Some(value), _) => Ok(value.into()),
            (None, _) => Err(Error::type_error(format!("type {} doesn't define __round__ method", other.type_name()))),
        },
    }
}

fn to_little_endian(bytes: &mut [u8], order: &Value) -> Result<()> {
    match order.as_str() {
        Some("big") => bytes.reverse(),
        Some("little") => {}
        _ => return Err(Error::value_error("byteorder must be either 'little' or 'big'")),
    }
    Ok(())
}

fn to_bytes(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (value, (len, _, is_signed)): (_, (usize, Value, bool)) = (vm.big_int(&args.receiver)?, args.unpack(vm)?);
    vm.reserve_text(len)?;
    let mut bytes = if is_signed { value.to_signed_bytes_le() } else { value.magnitude().to_bytes_le() };
    if value.is_negative() && !is_signed {
        return Err(Error::overflow_error("can't convert negative int to unsigned"));
    }
    if bytes.len() > len && !value.is_zero() {
        return Err(Error::overflow_error("int too big to convert"));
    }
    bytes.resize(len, if value.is_negative() { 0xff } else { 0 });
    to_little_endian(&mut bytes, &args[1])?;
    Ok(Value::Bytes(bytes.into()))
}

fn from_bytes(vm: &mut Vm, args: &Args) -> Result<Value> {
    let mut bytes = super::bytes::bytes_from(vm, &args[0])?;
    check_bits(bytes.len() as u64 * 8)?;
    to_little_endian(&mut bytes, &args[1])?;
    Ok(if args.get(vm, 2)? { BigInt::from_signed_bytes_le(&bytes) } else { BigInt::from_bytes_le(Sign::Plus, &bytes) }
        .into())
}
