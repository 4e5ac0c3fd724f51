//! The text of single elements. The elements of one array share a notation and a width.

use super::Options;
use crate::scalar::{DType, Kind, Scalar, float_bits, float_repr, float_value};

/// How many digits follow the point.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum FloatMode {
    /// Always `precision`.
    Fixed,
    /// As many as tell the value apart.
    Unique,
    /// The same, but at most `precision`.
    Maxprec,
    /// The same, and as many for every element.
    MaxprecEqual,
}

/// One word for each of `elements`, which have one dtype. `alone` says that the array has no axes.
pub fn element_words(elements: &[Scalar], alone: bool, options: &Options) -> Vec<String> {
    let Some(dtype) = elements.first().map(|first| first.dtype()) else { return Vec::new() };
    let part = |part: usize, sign| {
        let values: Vec<f64> =
            elements.iter().map(|element| float_value(dtype.real(), element.parts()[part])).collect();
        float_words(&values, dtype.real(), sign, options)
    };
    match dtype.kind() {
        Kind::Bool => elements.iter().map(|flag| if alone { flag.to_string() } else { format!("{flag:>5}") }).collect(),
        Kind::Signed | Kind::Unsigned => {
            let negative = |integer: &Scalar| integer.to_f64() < 0.0;
            let plus = plus_sign(options.sign, elements.iter().any(negative));
            right_aligned(elements.iter().map(|x| format!("{}{x}", if negative(x) { "" } else { plus })).collect(), 0)
        }
        Kind::Float => part(0, options.sign),
        Kind::Complex => {
            let join = |(real, imaginary): (String, String)| {
                let (digits, padding) = imaginary.split_at(imaginary.trim_end().len());
                format!("{real}{digits}j{padding}")
            };
            part(0, options.sign).into_iter().zip(part(1, '+')).map(join).collect()
        }
    }
}

fn plus_sign(sign: char, any_negative: bool) -> &'static str {
    match sign {
        '+' => "+",
        ' ' if !any_negative => " ",
        _ => "",
    }
}

fn right_aligned(words: Vec<String>, least: usize) -> Vec<String> {
    let width = words.iter().map(String::len).fold(least, usize::max);
    words.iter().map(|word| " ".repeat(width - word.len()) + word).collect()
}

/// A finite size written out: `whole.fraction`, times ten to the `exponent`.
struct Digits {
    whole: String,
    fraction: String,
    exponent: i32,
}

impl Digits {
    fn parse(text: &str) -> Self {
        let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        Self { whole: whole.into(), fraction: fraction.into(), exponent: exponent.parse().unwrap_or(0) }
    }

    fn rounded(size: f64, places: usize, scientific: bool) -> Self {
        Self::parse(&if scientific { format!("{size:.places$e}") } else { format!("{size:.places$}") })
    }

    /// The fewest digits that give the same `dtype` value back, but at most `most` after the point.
    fn shortest(size: f64, dtype: DType, most: Option<usize>, scientific: bool) -> Self {
        // The float64 nearest to those digits prints as them, in either notation.
        let plain: f64 = float_repr(dtype, size).parse().unwrap_or(size);
        let mut digits = Self::parse(&if scientific { format!("{plain:e}") } else { plain.to_string() });
        if let Some(most) = most.filter(|&most| digits.fraction.len() > most) {
            digits = Self::rounded(size, most, scientific);
            digits.fraction.truncate(digits.fraction.trim_end_matches('0').len());
        }
        digits
    }
}

/// The size from which a scalar, or with `in_array` an array, is written in scientific notation.
fn scientific_from(dtype: DType, in_array: bool) -> f64 {
    match dtype {
        DType::Float16 => 1e3,
        DType::Float32 => 1e6,
        _ if in_array => 1e8,
        _ => 1e16,
    }
}

fn wants_scientific(values: &[f64], dtype: DType, suppress: bool) -> bool {
    let sizes = || values.iter().map(|value| value.abs()).filter(|size| size.is_finite() && *size != 0.0);
    let (least, greatest) = (sizes().fold(f64::INFINITY, f64::min), sizes().fold(0.0, f64::max));
    let narrowed = |value| float_value(dtype, float_bits(dtype, value));
    greatest >= scientific_from(dtype, true)
        || !suppress && (least < narrowed(1e-4) || narrowed(greatest / least) > 1e3)
}

fn float_words(values: &[f64], dtype: DType, sign: char, options: &Options) -> Vec<String> {
    let scientific = wants_scientific(values, dtype, options.suppress);
    let finite = || values.iter().filter(|value| value.is_finite());
    let mut all: Vec<Digits> = finite()
        .map(|value| match options.float_mode {
            FloatMode::Fixed => Digits::rounded(value.abs(), options.precision, scientific),
            FloatMode::Unique => Digits::shortest(value.abs(), dtype, None, scientific),
            _ => Digits::shortest(value.abs(), dtype, Some(options.precision), scientific),
        })
        .collect();
    let places = all.iter().map(|digits| digits.fraction.len()).max().unwrap_or(0);
    let exponent_width = all.iter().map(|digits| if digits.exponent.abs() < 100 { 3 } else { 4 }).max().unwrap_or(0);
    if scientific || options.float_mode == FloatMode::MaxprecEqual {
        for (digits, value) in all.iter_mut().zip(finite()).filter(|(digits, _)| digits.fraction.len() < places) {
            *digits = Digits::rounded(value.abs(), places, scientific);
        }
    }
    let plus = plus_sign(sign, finite().any(|value| value.is_sign_negative()));
    let mut all = all.into_iter();
    let word = |value: &f64| {
        let sign = if value.is_sign_negative() && !value.is_nan() { "-" } else { plus };
        let Some(Digits { whole, fraction, exponent }) = value.is_finite().then(|| all.next()).flatten() else {
            return format!("{}{}", sign.trim(), if value.is_nan() { &options.nan } else { &options.infinity });
        };
        match scientific {
            true => format!("{sign}{whole}.{fraction}e{exponent:+0exponent_width$}"),
            false => format!("{sign}{whole}.{fraction:places$}"),
        }
    };
    let signed_infinity = usize::from(sign != '-' || values.contains(&f64::NEG_INFINITY)) + options.infinity.len();
    let least = if finite().count() == values.len() { 0 } else { signed_infinity.max(options.nan.len()) };
    right_aligned(values.iter().map(word).collect(), least)
}

/// `np.format_float_positional`.
pub fn positional_text(value: Scalar, precision: Option<usize>) -> String {
    let float = value.to_f64();
    if !float.is_finite() {
        return value.to_string();
    }
    let digits = Digits::shortest(float.abs(), value.dtype(), precision, false);
    format!("{}{}.{}", if float.is_sign_negative() { "-" } else { "" }, digits.whole, digits.fraction)
}

/// `str` of a NumPy scalar. Narrow floats turn to scientific notation sooner than Python's do.
pub fn scalar_text(scalar: Scalar) -> String {
    let dtype = scalar.dtype().real();
    let part = |bits| {
        let value = float_value(dtype, bits);
        let size = value.abs();
        if size.is_finite() && size != 0.0 && !(1e-4..scientific_from(dtype, false)).contains(&size) {
            let Digits { whole, fraction, exponent } = Digits::shortest(size, dtype, None, true);
            let (sign, point) = (if value < 0.0 { "-" } else { "" }, if fraction.is_empty() { "" } else { "." });
            return format!("{sign}{whole}{point}{fraction}e{exponent:+03}");
        }
        float_repr(dtype, value)
    };
    match scalar.dtype().kind() {
        Kind::Bool | Kind::Signed | Kind::Unsigned => scalar.to_string(),
        Kind::Float => part(scalar.bits()),
        Kind::Complex => {
            let [real, imaginary] = scalar.parts().map(part);
            let (real, imaginary) = (real.trim_end_matches(".0"), imaginary.trim_end_matches(".0"));
            let sign = if imaginary.starts_with('-') { "" } else { "+" };
            if scalar.bits() == 0 { format!("{imaginary}j") } else { format!("({real}{sign}{imaginary}j)") }
        }
    }
}
