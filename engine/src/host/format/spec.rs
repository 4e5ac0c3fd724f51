//! The format specification mini-language.

use num_bigint::BigInt;
use num_complex::Complex64;
use num_traits::{Signed, ToPrimitive};

use crate::host::protocol::{complex_repr, escape_non_ascii, int_text, to_big};
use crate::host::{Error, Result, Value, Vm};
use crate::scalar::{DType, float_repr};
use crate::source::limits;

#[derive(Clone, Copy, Default)]
pub struct Spec {
    pub fill: Option<char>,
    pub align: Option<char>,
    pub sign: Option<char>,
    pub drops_negative_zero: bool,
    pub alternate: bool,
    pub zero: bool,
    pub width: usize,
    pub grouping: Option<char>,
    pub precision: Option<usize>,
    pub kind: Option<char>,
}

/// Takes the first letter, if it is one of `choices`.
pub fn take(rest: &mut &str, choices: &str) -> Option<char> {
    let letter = rest.chars().next().filter(|letter| choices.contains(*letter))?;
    *rest = &rest[letter.len_utf8()..];
    Some(letter)
}

pub fn take_number(rest: &mut &str) -> Result<Option<usize>> {
    let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    *rest = after;
    (!digits.is_empty()).then(|| checked_width(digits.parse().unwrap_or(usize::MAX))).transpose()
}

pub fn checked_width(width: usize) -> Result<usize> {
    if width <= limits::FORMAT_WIDTH {
        return Ok(width);
    }
    Err(Error::limit(format!("a format's width or precision may be at most {}", limits::FORMAT_WIDTH)))
}

impl Spec {
    fn parse(text: &str, type_name: &str) -> Result<Self> {
        let (mut spec, mut letters) = (Self::default(), text.chars());
        let first = letters.next();
        let rest = &mut letters.as_str();
        if let Some(align) = take(rest, "<>^=") {
            (spec.fill, spec.align) = (first, Some(align));
        } else {
            *rest = text;
            spec.align = take(rest, "<>^=");
        }
        spec.sign = take(rest, "+- ");
        spec.drops_negative_zero = take(rest, "z").is_some();
        spec.alternate = take(rest, "#").is_some();
        spec.zero = take(rest, "0").is_some();
        spec.width = take_number(rest)?.unwrap_or(0);
        spec.grouping = take(rest, ",_");
        if take(rest, ".").is_some() {
            spec.precision =
                Some(take_number(rest)?.ok_or_else(|| Error::value_error("Format specifier missing precision"))?);
        }
        spec.kind = rest.chars().next();
        if rest.chars().count() > 1 {
            return Err(Error::value_error(format!(
                "Invalid format specifier '{text}' for object of type '{type_name}'"
            )));
        }
        Ok(spec)
    }

    fn unknown_kind(&self, type_name: &str) -> Error {
        Error::value_error(format!(
            "Unknown format code '{}' for object of type '{type_name}'",
            self.kind.unwrap_or(' ')
        ))
    }

    fn pad(&self, prefix: &str, body: &str, default_align: char) -> String {
        let fill = self.fill.unwrap_or(if self.zero { '0' } else { ' ' }).to_string();
        let room = self.width.saturating_sub(prefix.len() + body.chars().count());
        let [before, inside, after] = match self.align.unwrap_or(default_align) {
            '<' => [0, 0, room],
            '^' => [room / 2, 0, room - room / 2],
            '=' => [0, room, 0],
            _ => [room, 0, 0],
        }
        .map(|count| fill.repeat(count));
        format!("{before}{prefix}{inside}{body}{after}")
    }

    pub fn text(&self, text: &str) -> String {
        self.pad("", &text.chars().take(self.precision.unwrap_or(usize::MAX)).collect::<String>(), '<')
    }

    /// Signs, groups and pads a number whose whole part is `digits`.
    fn number(&self, is_negative: bool, base: &str, digits: &str, rest: &str, group: usize) -> String {
        let sign = if is_negative { Some('-') } else { self.sign.filter(|&sign| sign != '-') };
        let prefix: String = sign.into_iter().chain(base.chars()).collect();
        let align = self.align.unwrap_or(if self.zero { '=' } else { '>' });
        let Some(separator) = self.grouping.filter(|_| !digits.is_empty()) else {
            return self.pad(&prefix, &[digits, rest].concat(), align);
        };
        let pads_with_zeros = align == '=' && self.fill.map_or(self.zero, |fill| fill == '0');
        let least = if pads_with_zeros { self.width.saturating_sub(prefix.len() + rest.len()) } else { 0 };
        let (mut reversed, mut remaining) = (Vec::new(), digits.chars().rev());
        while let Some(digit) = remaining.next().or((reversed.len() < least).then_some('0')) {
            reversed.extend((reversed.len() % (group + 1) == group).then_some(separator));
            reversed.push(digit);
        }
        self.pad(&prefix, &reversed.into_iter().rev().chain(rest.chars()).collect::<String>(), align)
    }

    /// A precision is the least number of digits, which only `%` allows.
    pub fn integer(&self, value: &BigInt) -> Result<String> {
        let (base, digits) = match self.kind {
            None | Some('d' | 'n') => ("", int_text(&value.abs())?),
            Some('b') => ("0b", value.magnitude().to_str_radix(2)),
            Some('o') => ("0o", value.magnitude().to_str_radix(8)),
            Some('x') => ("0x", value.magnitude().to_str_radix(16)),
            Some('X') => ("0X", value.magnitude().to_str_radix(16).to_uppercase()),
            Some('c') => {
                let letter = value.to_u32().and_then(char::from_u32);
                let letter = letter.ok_or_else(|| Error::overflow_error("%c arg not in range(0x110000)"))?;
                return Ok(self.pad("", &letter.to_string(), '>'));
            }
            Some(_) => return Err(self.unknown_kind("int")),
        };
        let digits = "0".repeat(self.precision.unwrap_or(0).saturating_sub(digits.len())) + &digits;
        let group = if base.is_empty() { 3 } else { 4 };
        Ok(self.number(value.is_negative(), if self.alternate { base } else { "" }, &digits, "", group))
    }

    pub fn float(&self, value: f64) -> Result<String> {
        let (size, precision) = (value.abs(), self.precision.unwrap_or(6));
        let mut text = match self.kind.map(|kind| kind.to_ascii_lowercase()) {
            Some(kind) if !"efgn%".contains(kind) => return Err(self.unknown_kind("float")),
            _ if !size.is_finite() => float_repr(DType::Float64, size),
            None if self.precision.is_none() => float_repr(DType::Float64, size),
            Some('e') => self.scientific(size, precision),
            Some('f') => self.fixed(size, precision),
            Some('%') => self.fixed(size * 100.0, precision),
            _ => self.general(size, precision.max(1)),
        };
        match self.kind {
            Some('%') => text.push('%'),
            Some('E' | 'F' | 'G') => text.make_ascii_uppercase(),
            _ => {}
        }
        let is_zero = size.is_finite() && !text.contains(|letter| ('1'..='9').contains(&letter));
        let is_negative = value.is_sign_negative() && !value.is_nan() && !(is_zero && self.drops_negative_zero);
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        Ok(self.number(is_negative, "", digits, rest, 3))
    }

    fn fixed(&self, size: f64, precision: usize) -> String {
        format!("{size:.precision$}{}", if self.alternate && precision == 0 { "." } else { "" })
    }

    fn scientific(&self, size: f64, precision: usize) -> String {
        let (mantissa, exponent) = decompose(size, precision);
        format!("{mantissa}{}e{exponent:+03}", if self.alternate && precision == 0 { "." } else { "" })
    }

    /// `g`, and no kind with a precision, which keeps a digit after the point.
    fn general(&self, size: f64, digits: usize) -> String {
        let (mantissa, exponent) = decompose(size, digits - 1);
        let trim = |text: String| match text.contains('.') {
            true if !self.alternate => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
            false if self.alternate => text + ".",
            _ => text,
        };
        if !(-4..digits as i32 - i32::from(self.kind.is_none())).contains(&exponent) {
            return format!("{}e{exponent:+03}", trim(mantissa));
        }
        let text = trim(format!("{size:.*}", (digits as i32 - 1 - exponent) as usize));
        if self.kind.is_none() && !text.contains('.') { text + ".0" } else { text }
    }

    fn complex(&self, value: Complex64) -> Result<String> {
        if self.kind.is_none() && self.precision.is_none() {
            return Ok(self.pad("", &complex_repr(value), '>'));
        }
        let part = Self { width: 0, kind: self.kind.or(Some('g')), ..*self };
        let text = match self.kind {
            None if value.re.to_bits() == 0 => format!("{}j", part.float(value.im)?),
            _ => format!("{}{}j", part.float(value.re)?, Self { sign: Some('+'), ..part }.float(value.im)?),
        };
        let has_brackets = self.kind.is_none() && value.re.to_bits() != 0;
        Ok(self.pad("", &if has_brackets { format!("({text})") } else { text }, '>'))
    }
}

fn decompose(size: f64, precision: usize) -> (String, i32) {
    let text = format!("{size:.precision$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (mantissa.to_owned(), exponent.parse().unwrap_or(0))
}

impl Vm {
    pub fn format(&mut self, value: &Value, spec: &str) -> Result<String> {
        if matches!(value, Value::Instance(_))
            && let Some(text) = self.call_special(value, "__format__", [spec.into()])?
        {
            return text.as_str().map(Into::into).ok_or_else(|| Error::expected("a str from __format__", &text));
        }
        if spec.is_empty() {
            let shown = if let Value::Object(object) = value { object.formatted_as() } else { None };
            return self.str(shown.as_ref().unwrap_or(value));
        }
        if let Value::Object(object) = value.plain()
            && let Some(text) = object.clone().format(self, spec)?
        {
            return Ok(text);
        }
        let type_name = value.type_name();
        let parse = || Spec::parse(spec, &type_name);
        match self.as_number(value, &[])?.as_ref().unwrap_or(value.plain()) {
            Value::Str(text) => match parse()? {
                spec @ Spec { kind: None | Some('s'), .. } => Ok(spec.text(text)),
                spec => Err(spec.unknown_kind("str")),
            },
            Value::Float(value) => parse()?.float(*value),
            Value::Complex(value) => parse()?.complex(*value),
            other if let Some(integer) = to_big(other) => match parse()? {
                spec if spec.kind.is_some_and(|kind| "eEfFgG%".contains(kind)) => spec.float(self.float(other)?),
                Spec { precision: Some(_), .. } => {
                    Err(Error::value_error("Precision not allowed in integer format specifier"))
                }
                spec => spec.integer(&integer),
            },
            _ => Err(Error::type_error(format!("unsupported format string passed to {type_name}.__format__"))),
        }
    }

    /// `{value!conversion:spec}`
    pub(in crate::host) fn format_field(
        &mut self,
        value: &Value,
        conversion: Option<char>,
        spec: &str,
    ) -> Result<String> {
        let text = match conversion {
            None => return self.format(value, spec),
            Some('s') => self.str(value)?,
            Some('r') => self.repr(value)?,
            Some('a') => escape_non_ascii(&self.repr(value)?),
            Some(other) => return Err(Error::value_error(format!("Unknown conversion specifier {other}"))),
        };
        self.format(&text.into(), spec)
    }
}
