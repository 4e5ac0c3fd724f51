//! `template % values`.

use super::spec::{Spec, checked_width, take, take_number};
use crate::host::protocol::{to_big, whole_float};
use crate::host::{Error, Result, Value, Vm};

impl Vm {
    pub(in crate::host) fn format_percent(&mut self, template: &str, values: &Value) -> Result<String> {
        let mut remaining =
            if let Value::Tuple(items) = values.plain() { items.iter() } else { std::slice::from_ref(values).iter() };
        let mut next =
            || remaining.next().cloned().ok_or_else(|| Error::type_error("not enough arguments for format string"));
        let (mut text, mut rest) = (String::new(), template);
        while let Some((before, after)) = rest.split_once('%') {
            text.push_str(before);
            rest = after;
            if take(&mut rest, "%").is_some() {
                text.push('%');
                continue;
            }
            let mut named = None;
            if take(&mut rest, "(").is_some() {
                let (key, after) = rest.split_once(')').ok_or_else(|| Error::value_error("incomplete format key"))?;
                (named, rest) = (Some(self.item(values, &key.into())?), after);
            }
            let spec = self.percent_spec(&mut rest, &mut next)?;
            let value = named.map_or_else(&mut next, Ok)?;
            text.push_str(&self.percent_field(spec, &value)?);
            Error::check_text(text.len())?;
        }
        if remaining.len() > 0 && !matches!(values.plain(), Value::Dict(_)) {
            return Err(Error::type_error("not all arguments converted during string formatting"));
        }
        self.charge(text.len())?;
        Ok(text + rest)
    }

    fn percent_spec(&mut self, rest: &mut &str, next: &mut dyn FnMut() -> Result<Value>) -> Result<Spec> {
        let mut spec = Spec::default();
        while let Some(flag) = take(rest, "-+ #0") {
            match flag {
                '-' => spec.align = Some('<'),
                '#' => spec.alternate = true,
                '0' => spec.zero = true,
                _ => spec.sign = spec.sign.max(Some(flag)),
            }
        }
        let mut number = |rest: &mut &str| match take(rest, "*") {
            Some(_) => self.int(&next()?),
            None => Ok(take_number(rest)?.unwrap_or(0) as i64),
        };
        let size = |number: i64| checked_width(number.unsigned_abs().try_into().unwrap_or(usize::MAX));
        let width = number(rest)?;
        spec.width = size(width)?;
        spec.align = spec.align.or((width < 0).then_some('<'));
        spec.zero &= spec.align.is_none();
        if take(rest, ".").is_some() {
            spec.precision = Some(size(number(rest)?.max(0))?);
        }
        take(rest, "hlL");
        let mut letters = rest.chars();
        spec.kind = Some(letters.next().ok_or_else(|| Error::value_error("incomplete format"))?);
        *rest = letters.as_str();
        Ok(spec)
    }

    fn percent_field(&mut self, spec: Spec, value: &Value) -> Result<String> {
        let as_text = Spec { align: spec.align.or(Some('>')), zero: false, ..spec };
        match spec.kind.unwrap_or('s') {
            conversion @ ('s' | 'r' | 'a') => Ok(as_text.text(&self.format_field(value, Some(conversion), "")?)),
            'c' if let Some(letter) = value.as_str() => Ok(as_text.text(letter)),
            kind @ ('d' | 'i' | 'u') => {
                let integer = match self.as_number(value, &["__int__", "__index__"])? {
                    Some(Value::Float(value)) => whole_float(value)?,
                    number => number.unwrap_or_default(),
                };
                let wrong = || {
                    Error::type_error(format!("%{kind} format: a real number is required, not {}", value.type_name()))
                };
                Spec { kind: None, ..spec }.integer(&to_big(&integer).ok_or_else(wrong)?)
            }
            'c' | 'o' | 'x' | 'X' => spec.integer(&self.big_int(value)?),
            'e' | 'E' | 'f' | 'F' | 'g' | 'G' => spec.float(self.float(value)?),
            other => {
                Err(Error::value_error(format!("unsupported format character '{other}' ({:#x})", u32::from(other))))
            }
        }
    }
}
