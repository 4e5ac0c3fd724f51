use super::{DType, float_bits};

/// A float as Python's `repr` writes it: the fewest digits that give the same `dtype` value back.
pub(crate) fn float_repr(dtype: DType, value: f64) -> String {
    if value.is_nan() {
        return "nan".into();
    }
    let sign = if value.is_sign_negative() { "-" } else { "" };
    let size = value.abs();
    if size.is_infinite() {
        return format!("{sign}inf");
    }
    let scientific = shortest(dtype, size);
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    let exponent: i32 = exponent.parse().unwrap_or(0);
    let digits = mantissa.replace('.', "");
    let whole = (exponent + 1).max(0) as usize;
    match exponent {
        -4..0 => format!("{sign}0.{}{digits}", "0".repeat((-exponent - 1) as usize)),
        0..16 if digits.len() <= whole => format!("{sign}{digits:0<whole$}.0"),
        0..16 => format!("{sign}{}.{}", &digits[..whole], &digits[whole..]),
        _ => format!("{sign}{mantissa}e{exponent:+03}"),
    }
}

fn shortest(dtype: DType, size: f64) -> String {
    let rounded = |precision: usize| {
        let text = format!("{size:.precision$e}");
        text.parse().is_ok_and(|back| float_bits(dtype, back) == float_bits(dtype, size)).then_some(text)
    };
    match dtype {
        // Between two texts that are as short and as near, Rust takes the greater and NumPy the even one.
        DType::Float32 => {
            let text = format!("{:e}", size as f32);
            rounded(text.find('e').unwrap_or(0).saturating_sub(2)).unwrap_or(text)
        }
        DType::Float16 => (0..5).find_map(rounded).unwrap_or_default(),
        _ => format!("{size:e}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_print_as_in_python() {
        let table = [
            (0.0, "0.0"),
            (-1.5, "-1.5"),
            (1e-4, "0.0001"),
            (1.5e-5, "1.5e-05"),
            (1e15, "1000000000000000.0"),
            (1e16, "1e+16"),
        ];
        for (value, text) in table {
            assert_eq!(float_repr(DType::Float64, value), text);
        }
        assert_eq!(float_repr(DType::Float32, 0.1f32.into()), "0.1");
    }
}
