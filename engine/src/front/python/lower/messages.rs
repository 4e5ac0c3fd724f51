//! Text that a kernel gives out while it runs: `print`, and the messages of failed checks.

use std::rc::Rc;

use super::arguments::Arguments;
use super::expression::bounded;
use super::{Lowering, error, type_error, unsupported};
use crate::front::python::value::{Form, Static, Value};
use crate::ir::{self, Action, Piece, Trap};
use crate::scalar::DType;
use crate::source::{Code, Diagnostic, Result};
use crate::syntax::FStringPart;

/// Whether `text` is the flags, width and precision of a `printf` conversion.
fn is_layout(text: &str) -> bool {
    let sizes = text.trim_start_matches(['-', '+', ' ', '#', '0']);
    sizes.splitn(2, '.').all(|digits| digits.len() < 4 && digits.bytes().all(|digit| digit.is_ascii_digit()))
}

impl Lowering<'_> {
    pub(super) fn print(&mut self, mut arguments: Arguments) -> Result<Value> {
        let separator = arguments.take_keyword("sep").unwrap_or(Value::text(" "));
        let end = arguments.take_keyword("end").unwrap_or(Value::text("\n"));
        arguments.take_keyword("flush");
        let mut pieces = Vec::new();
        for (position, value) in arguments.plain("print")?.iter().enumerate() {
            if position > 0 {
                self.write(&separator, &mut pieces)?;
            }
            self.write(value, &mut pieces)?;
        }
        self.write(&end, &mut pieces)?;
        self.builder.push(Action::Print(pieces));
        Ok(Value::NONE)
    }

    fn write(&mut self, value: &Value, pieces: &mut Vec<Piece>) -> Result<()> {
        let text = |text: &str| Piece::Text(text.into());
        match value {
            Value::Static(Static::Text(words)) => pieces.push(Piece::Text(words.clone())),
            Value::Static(Static::None) => pieces.push(text("None")),
            Value::Static(Static::DType(dtype)) => pieces.push(text(dtype.name())),
            Value::Static(Static::Huge(huge)) => pieces.push(text(&huge.to_string())),
            Value::Number(number) => pieces.extend(match number.imaginary {
                None => vec![Piece::Value(number.real, None)],
                Some(imaginary) => {
                    let digits = if number.ty.dtype == DType::Complex64 { 7 } else { 15 };
                    let part = |value, sign| Piece::Value(value, Some(format!("%{sign}.{digits}g").into()));
                    vec![text("("), part(number.real, ""), part(imaginary, "+"), text("j)")]
                }
            }),
            Value::Compound(Form::Message, parts) => parts.iter().try_for_each(|part| self.write(part, pieces))?,
            Value::Compound(Form::Field, parts)
                if let [Value::Static(Static::Text(conversion)), Value::Number(number)] = &parts[..] =>
            {
                pieces.push(Piece::Value(number.real, Some(conversion.clone())));
            }
            Value::Compound(Form::Tuple(_), items) => {
                for (position, item) in items.iter().enumerate() {
                    pieces.push(text(if position == 0 { "(" } else { ", " }));
                    self.write(item, pieces)?;
                }
                pieces.push(text(["()", ",)"].get(items.len()).unwrap_or(&")")));
            }
            other => {
                return Err(unsupported(format!("a kernel cannot print {}", other.describe()))
                    .help("it prints numbers, strings and tuples; print an array's elements one at a time"));
            }
        }
        Ok(())
    }

    pub(super) fn formatted_string(&mut self, parts: &[FStringPart]) -> Result<Value> {
        let mut values = Vec::new();
        for part in parts {
            values.push(match part {
                FStringPart::Text(literal) => Value::text(&literal.text),
                FStringPart::Field { value, format, .. } => match (self.expression(value)?, &format[..]) {
                    (value, []) => value,
                    (value, [FStringPart::Text(format)]) => {
                        let spec = format.text.trim_start_matches('>').replacen('<', "-", 1);
                        let is_float = matches!(&value, Value::Number(number) if !number.ty.is_integral());
                        let implied = if is_float { "g" } else { "d" };
                        let implied =
                            if spec.ends_with(|last: char| last.is_ascii_alphabetic()) { "" } else { implied };
                        self.field(&format!("{spec}{implied}"), &value)?
                    }
                    _ => {
                        return Err(
                            unsupported("a format in a kernel must be written out").help("write it as in `{x:8.3f}`")
                        );
                    }
                },
            });
        }
        bounded(Value::Compound(Form::Message, values.into()))
    }

    /// `template % values`
    pub(super) fn percent_format(&mut self, template: &str, values: &[Value]) -> Result<Value> {
        let mismatch =
            || type_error("the number of values differs from the number of `%` fields").help("give one for each");
        let (mut parts, mut values, mut rest) = (Vec::new(), values.iter(), template);
        while let Some((before, after)) = rest.split_once('%') {
            let end = after
                .find(|letter: char| letter.is_ascii_alphabetic() || letter == '%')
                .map_or(after.len(), |at| at + 1);
            parts.push(Value::text(before));
            parts.push(match &after[..end] {
                "%" => Value::text("%"),
                "s" | "r" => values.next().ok_or_else(mismatch)?.clone(),
                spec => self.field(spec, values.next().ok_or_else(mismatch)?)?,
            });
            rest = &after[end..];
        }
        parts.push(Value::text(rest));
        if values.next().is_some() { Err(mismatch()) } else { bounded(Value::Compound(Form::Message, parts.into())) }
    }

    /// A number with its `printf` conversion, which is given without the `%`.
    fn field(&mut self, spec: &str, value: &Value) -> Result<Value> {
        let number = self.real_number(value, "a format")?;
        let number =
            match (spec.strip_suffix(['d', 'i', 'x', 'X', 'o']), spec.strip_suffix(['f', 'F', 'e', 'E', 'g', 'G'])) {
                (Some(layout), _) if is_layout(layout) => self.python_int_of(number),
                (_, Some(layout)) if is_layout(layout) => self.convert(number, number.ty.floating()),
                _ => {
                    return Err(unsupported(format!("a kernel cannot format a number with `{spec}`"))
                        .help("use a sign, a width, a precision and one of `d`, `x`, `f`, `e` and `g`, as in `8.3f`"));
                }
            };
        Ok(Value::compound(Form::Field, [Value::text(&format!("%{spec}")), number.into()]))
    }

    /// Ends the launch with `heading`, and the user's own message if there is one.
    pub(super) fn fail(&mut self, code: Code, heading: &str, message: Option<&Value>) -> Result<()> {
        let mut pieces = Vec::new();
        message.map_or(Ok(()), |message| self.write(message, &mut pieces))?;
        let (mut text, mut values) = (format!("{heading}{}", if pieces.is_empty() { "" } else { ": " }), Vec::new());
        for piece in pieces {
            match piece {
                Piece::Text(words) => text.push_str(&words.replace("{}", "{ }")),
                Piece::Value(value, _) => {
                    text.push_str("{}");
                    values.push(value);
                }
            }
        }
        self.builder.push(trap(&error(code, text), &values));
        Ok(())
    }

    /// Ends the launch with `problem` unless `holds`. Each `{}` in its message stands for one of the values.
    pub(super) fn require(&mut self, holds: ir::Value, problem: Diagnostic, values: &[ir::Value]) {
        if self.builder.function.constant(holds) != Some(1) {
            let fails = self.builder.not(holds);
            self.builder.when(fails, |builder| builder.push(trap(&problem, values)));
        }
    }
}

fn trap(problem: &Diagnostic, values: &[ir::Value]) -> Action {
    let (code, message, help) = (problem.code, problem.message.clone(), problem.help.clone());
    Action::Trap(Rc::new(Trap { code, message, values: values.to_vec(), help }))
}
