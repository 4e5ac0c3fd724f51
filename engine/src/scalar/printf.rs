//! One value, as a conversion of C's `printf` writes it.

use super::{DType, Scalar, signed_value};
use crate::source::limits;

/// `conversion` is such as `%-8.3f` or `%lu`. One that C does not have gives the value as Python writes it.
pub(crate) fn printf(conversion: &str, value: Scalar) -> String {
    let rest = conversion.trim_start_matches('%');
    let (flags, rest) = rest.split_at(rest.len() - rest.trim_start_matches(['-', '+', ' ', '#', '0']).len());
    let sizes = rest.trim_end_matches(char::is_alphabetic);
    let number = |digits: &str| digits.parse().unwrap_or(0).min(limits::PRINTF_WIDTH);
    let (width, precision) = sizes.split_once('.').map_or((number(sizes), None), |(a, b)| (number(a), Some(number(b))));
    let (kind, is_alternate) = (rest.chars().last().unwrap_or('%'), flags.contains('#'));
    let (bits, float) = (value.bits(), value.to_f64());
    let signed = if value.dtype().size() < 4 { float as i64 } else { signed_value(value.dtype(), bits) };
    let sign = |is_negative: bool| match is_negative {
        true => "-",
        false => ["+", " "].into_iter().find(|sign| flags.contains(sign)).unwrap_or(""),
    };
    let least = precision.unwrap_or(1);
    let (prefix, digits, pads_with_zeros) = match kind.to_ascii_lowercase() {
        'd' | 'i' => (sign(signed < 0), format!("{:0least$}", signed.unsigned_abs()), precision.is_none()),
        'u' => ("", format!("{bits:0least$}"), precision.is_none()),
        'o' => (if is_alternate && bits != 0 { "0" } else { "" }, format!("{bits:0least$o}"), precision.is_none()),
        'x' => (if is_alternate && bits != 0 { "0x" } else { "" }, format!("{bits:0least$x}"), precision.is_none()),
        'c' => ("", char::from(value.cast(DType::UInt8).bits() as u8).to_string(), false),
        'f' | 'e' | 'g' if float.is_nan() => (sign(false), "nan".to_owned(), false),
        'f' | 'e' | 'g' if float.is_infinite() => (sign(float < 0.0), "inf".to_owned(), false),
        style @ ('f' | 'e' | 'g') => {
            (sign(float.is_sign_negative()), decimal(style, float.abs(), precision.unwrap_or(6), is_alternate), true)
        }
        _ => return value.to_string(),
    };
    let text = match (flags.contains('-'), flags.contains('0') && pads_with_zeros) {
        (true, _) => format!("{:<width$}", prefix.to_owned() + &digits),
        (false, true) => format!("{prefix}{digits:0>room$}", room = width.saturating_sub(prefix.len())),
        (false, false) => format!("{:>width$}", prefix.to_owned() + &digits),
    };
    if kind.is_ascii_uppercase() { text.to_uppercase() } else { text }
}

fn decimal(style: char, size: f64, precision: usize, keeps_zeros: bool) -> String {
    if style == 'f' {
        return format!("{size:.precision$}");
    }
    let places = if style == 'g' { precision.max(1) - 1 } else { precision };
    let scientific = format!("{size:.places$e}");
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    let exponent: i64 = exponent.parse().unwrap_or(0);
    let trimmed = |digits: &str| match style == 'g' && !keeps_zeros && digits.contains('.') {
        true => digits.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => digits.to_owned(),
    };
    if style == 'g' && (-4..=places as i64).contains(&exponent) {
        return trimmed(&format!("{size:.*}", (places as i64 - exponent) as usize));
    }
    format!("{}e{exponent:+03}", trimmed(mantissa))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conversions_follow_c() {
        let table: [(&str, Scalar, &str); 10] = [
            ("%d", (-7).into(), "-7"),
            ("%+05ld", 42_i64.into(), "+0042"),
            ("%-4u", 3_u32.into(), "3   "),
            ("%#X", 255_u32.into(), "0XFF"),
            ("%c", 65.into(), "A"),
            ("%f", 1.5_f32.into(), "1.500000"),
            ("%8.2e", (-1234.5).into(), "-1.23e+03"),
            ("%g", 100_000.0.into(), "100000"),
            ("%g", 1e6.into(), "1e+06"),
            ("%05f", f64::INFINITY.into(), "  inf"),
        ];
        for (conversion, value, text) in table {
            assert_eq!(printf(conversion, value), text, "{conversion}");
        }
    }
}
