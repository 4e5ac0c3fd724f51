//! `repr` and `str`.

use std::fmt::Write;

use num_bigint::BigInt;
use num_complex::Complex64;

use crate::host::value::Instance;
use crate::host::{Class, Error, Result, Value, Vm, classes};
use crate::scalar::{DType, float_repr};
use crate::source::limits;

pub fn int_text(value: &BigInt) -> Result<String> {
    let text = (value.bits() <= 4 * limits::INTEGER_DIGITS as u64).then(|| value.to_string());
    text.filter(|text| text.trim_start_matches('-').len() <= limits::INTEGER_DIGITS).ok_or_else(|| {
        Error::value_error(format!(
            "Exceeds the limit ({} digits) for integer string conversion",
            limits::INTEGER_DIGITS
        ))
    })
}

pub fn complex_repr(value: Complex64) -> String {
    let part = |part: f64| float_repr(DType::Float64, part).trim_end_matches(".0").to_owned();
    let imaginary = part(value.im);
    match value.re.to_bits() {
        0 => format!("{imaginary}j"),
        _ => format!("({}{}{imaginary}j)", part(value.re), if imaginary.starts_with('-') { "" } else { "+" }),
    }
}

fn escape(letter: char, text: &mut String) {
    _ = match u32::from(letter) {
        code @ ..0x100 => write!(text, "\\x{code:02x}"),
        code @ ..0x10000 => write!(text, "\\u{code:04x}"),
        code => write!(text, "\\U{code:08x}"),
    };
}

pub fn escape_non_ascii(text: &str) -> String {
    let mut escaped = String::new();
    text.chars().for_each(|letter| if letter.is_ascii() { escaped.push(letter) } else { escape(letter, &mut escaped) });
    escaped
}

pub fn str_repr(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let mut shown = String::from(quote);
    for letter in text.chars() {
        match letter {
            '\n' => shown.push_str("\\n"),
            '\r' => shown.push_str("\\r"),
            '\t' => shown.push_str("\\t"),
            _ if letter == quote || letter == '\\' => shown.extend(['\\', letter]),
            ' ' => shown.push(' '),
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{feff}' => escape(letter, &mut shown),
            _ if letter.is_control() || letter.is_whitespace() => escape(letter, &mut shown),
            _ => shown.push(letter),
        }
    }
    shown.push(quote);
    shown
}

/// As in `<class '__main__.Timer'>`.
fn class_path(class: &Class) -> String {
    match class {
        Class::Native(class) => class.path.to_owned(),
        Class::Defined(class) => {
            let parts = ["__module__", "__qualname__"].map(|name| class.attributes.get_str(name).unwrap_or_default());
            parts.iter().filter_map(Value::as_str).filter(|part| *part != "builtins").collect::<Vec<_>>().join(".")
        }
    }
}

impl Vm {
    pub fn repr(&mut self, value: &Value) -> Result<String> {
        self.own_text(value, "__repr__")?.map_or_else(|| self.builtin_repr(value), Ok)
    }

    pub fn str(&mut self, value: &Value) -> Result<String> {
        self.own_text(value, "__str__")?.map_or_else(|| self.builtin_str(value), Ok)
    }

    fn own_text(&mut self, value: &Value, method: &str) -> Result<Option<String>> {
        let Value::Instance(_) = value else { return Ok(None) };
        let Some(text) = self.call_special(value, method, [])? else { return Ok(None) };
        let not_text = || Error::type_error(format!("{method} returned non-string (type {})", text.type_name()));
        Ok(Some(text.as_str().ok_or_else(not_text)?.to_owned()))
    }

    pub(in crate::host) fn builtin_str(&mut self, value: &Value) -> Result<String> {
        match value.plain() {
            Value::Str(text) => Ok(text.to_string()),
            Value::Object(object) => self.deeper(|vm| object.clone().str(vm)),
            Value::Instance(exception) if exception.class.is_exception() => self.deeper(|vm| vm.message_of(exception)),
            _ => self.repr(value),
        }
    }

    fn message_of(&mut self, exception: &Instance) -> Result<String> {
        match &exception.arguments()[..] {
            [] => Ok(String::new()),
            [key] if exception.class.inherits(&Class::Native(&classes::KEY_ERROR)) => self.repr(key),
            [message] => self.str(message),
            several => self.repr(&Value::tuple(several)),
        }
    }

    pub(in crate::host) fn builtin_repr(&mut self, value: &Value) -> Result<String> {
        let address = value.address().unwrap_or_default();
        Ok(match value.plain() {
            Value::None => "None".into(),
            Value::Ellipsis => "Ellipsis".into(),
            Value::NotImplemented => "NotImplemented".into(),
            Value::Bool(value) => if *value { "True" } else { "False" }.into(),
            Value::Int(value) => value.to_string(),
            Value::BigInt(value) => int_text(value)?,
            Value::Float(value) => float_repr(DType::Float64, *value),
            Value::Complex(value) => complex_repr(*value),
            Value::Str(text) => str_repr(text),
            Value::Bytes(bytes) => {
                format!("b{}", escape_non_ascii(&str_repr(&bytes.iter().copied().map(char::from).collect::<String>())))
            }
            Value::Tuple(items) => {
                self.listing(address, ["(", if items.len() == 1 { ",)" } else { ")" }], items, &[", "])?
            }
            Value::List(list) => self.listing(address, ["[", "]"], &list.to_vec(), &[", "])?,
            Value::Dict(dict) => {
                let items: Vec<Value> = dict.items().into_iter().flat_map(<[Value; 2]>::from).collect();
                self.listing(address, ["{", "}"], &items, &[": ", ", "])?
            }
            Value::Set(set) if set.len() == 0 => format!("{}()", value.type_name()),
            Value::Set(set) => {
                let items: Vec<Value> = set.keys().into_iter().map(|key| key.value).collect();
                self.listing(address, if set.frozen { ["frozenset({", "})"] } else { ["{", "}"] }, &items, &[", "])?
            }
            Value::Range(range) if range.step == 1 => format!("range({}, {})", range.start, range.stop),
            Value::Range(range) => format!("range({}, {}, {})", range.start, range.stop, range.step),
            Value::Slice(slice) => {
                let bounds = [&slice.start, &slice.stop, &slice.step].map(|bound| bound.0.clone());
                self.listing(address, ["slice(", ")"], &bounds, &[", "])?
            }
            Value::Function(function) => format!("<function {} at {address:#x}>", function.program.qualified_name),
            Value::Builtin(builtin) => format!("<built-in function {}>", builtin.member.name),
            Value::Method(method) => {
                let name = self.find_attribute(&method.function, "__qualname__")?.unwrap_or_default();
                format!(
                    "<bound method {} of {}>",
                    name.as_str().unwrap_or("?"),
                    self.deeper(|vm| vm.repr(&method.receiver))?
                )
            }
            Value::Module(module) => format!("<module '{}'>", module.path),
            Value::Class(class) => format!("<class '{}'>", class_path(class)),
            Value::Instance(exception) if exception.class.is_exception() => {
                exception.class.name().to_owned()
                    + &self.listing(address, ["(", ")"], &exception.arguments(), &[", "])?
            }
            Value::Instance(instance) => format!("<{} object at {address:#x}>", class_path(&instance.class)),
            Value::Object(object) => self.deeper(|vm| object.clone().repr(vm))?,
        })
    }

    /// The items of the container at `address`, with the separators in turn between them.
    fn listing(
        &mut self,
        address: usize,
        [open, close]: [&str; 2],
        items: &[Value],
        separators: &[&str],
    ) -> Result<String> {
        if self.being_shown.contains(&address) {
            return Ok(format!("{open}...{}", close.trim_start_matches(',')));
        }
        self.visit(items.len())?;
        self.being_shown.push(address);
        let listed = self.deeper(|vm| {
            let mut text = open.to_owned();
            for (item, separator) in items.iter().zip([""].iter().chain(separators.iter().cycle())) {
                text.push_str(separator);
                text.push_str(&vm.repr(item)?);
                Error::check_text(text.len())?;
            }
            Ok(text + close)
        });
        self.being_shown.pop();
        listed
    }
}
