//! The values of number, character and string literals.

use crate::front::c::token::Token;
use crate::scalar::{DType, Scalar};
use crate::source::{Code, Diagnostic, Result};

pub(super) fn number(token: &Token) -> Result<Scalar> {
    let text = token.text.to_ascii_lowercase();
    let value = match text.strip_prefix("0x") {
        Some(digits) if digits.contains('p') => hexadecimal_float(digits),
        None if text.contains(['.', 'e']) => decimal_float(&text),
        _ => integer(&text),
    };
    value.ok_or_else(|| {
        let error = Diagnostic::error(Code::Syntax, token.span, format!("`{}` is not a number that C has", token.text));
        match text.strip_suffix('f').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit())) {
            Some(digits) => error.help(format!("a float needs a point: `{digits}.0f`")),
            None => error,
        }
    })
}

/// It has the first type that holds it and that its suffix allows.
fn integer(text: &str) -> Option<Scalar> {
    let digits = text.trim_end_matches(['u', 'l']);
    let suffix = &text[digits.len()..];
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x', ..] => (16, &digits[2..]),
        [b'0', b'b', ..] => (2, &digits[2..]),
        [b'0', _, ..] => (8, digits),
        _ => (10, digits),
    };
    let value = u64::from_str_radix(digits, radix).ok().filter(|_| suffix.len() <= 3)?;
    let is_allowed = |dtype: DType| match dtype {
        _ if dtype.size() == 4 && suffix.contains('l') => false,
        DType::UInt32 => suffix.contains('u') || radix != 10,
        _ => dtype.is_unsigned() || !suffix.contains('u'),
    };
    let mut dtypes = [DType::Int32, DType::UInt32, DType::Int64, DType::UInt64].into_iter();
    let dtype = dtypes.find(|&dtype| is_allowed(dtype) && i128::from(value) <= dtype.integer_range().1)?;
    Some(Scalar::from_bits(dtype, value))
}

fn split_suffix(text: &str) -> (&str, DType) {
    let suffixes = [('f', DType::Float32), ('h', DType::Float16), ('l', DType::Float64)];
    suffixes
        .into_iter()
        .find_map(|(suffix, dtype)| Some((text.strip_suffix(suffix)?, dtype)))
        .unwrap_or((text, DType::Float64))
}

fn decimal_float(text: &str) -> Option<Scalar> {
    Some(match split_suffix(text) {
        (digits, DType::Float32) => digits.parse::<f32>().ok()?.into(),
        (digits, dtype) => Scalar::from(digits.parse::<f64>().ok()?).cast(dtype),
    })
}

fn hexadecimal_float(text: &str) -> Option<Scalar> {
    let (mantissa, exponent) = text.split_once('p')?;
    let (exponent, dtype) = split_suffix(exponent);
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = u128::from_str_radix(&format!("{whole}{fraction}"), 16).ok()?;
    let exponent = exponent.parse::<i32>().ok()?.saturating_sub(4 * fraction.len() as i32);
    Some(Scalar::from(libm::scalbn(digits as f64, exponent)).cast(dtype))
}

pub(super) fn character(token: &Token) -> Result<Scalar> {
    match unquote(token)[..] {
        [byte] => Ok(i32::from(byte as i8).into()),
        _ => Err(Diagnostic::error(Code::Syntax, token.span, "single quotes hold one ASCII character")
            .help("write a string in double quotes")),
    }
}

/// The bytes between the quotes, with escapes undone.
pub(super) fn unquote(token: &Token) -> Vec<u8> {
    let mut written = token.text.as_bytes()[1..token.text.len() - 1].iter().copied().peekable();
    let mut bytes = vec![];
    while let Some(byte) = written.next() {
        if byte != b'\\' {
            bytes.push(byte);
            continue;
        }
        let (radix, most) = if written.next_if_eq(&b'x').is_some() { (16, 2) } else { (8, 3) };
        let digit = |byte: &u8| char::from(*byte).to_digit(radix);
        let digits = std::iter::from_fn(|| digit(&written.next_if(|byte| digit(byte).is_some())?));
        let code = digits.take(most).reduce(|code, digit| code * radix + digit);
        bytes.extend(code.map(|code| code as u8).or_else(|| match written.next()? {
            b'\n' => None,
            b'n' => Some(b'\n'),
            b't' => Some(b'\t'),
            b'r' => Some(b'\r'),
            b'a' => Some(7),
            b'b' => Some(8),
            b'v' => Some(11),
            b'f' => Some(12),
            other => Some(other),
        }));
    }
    bytes
}
