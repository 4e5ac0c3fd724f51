//! `printf` and `assert`, whose texts are read when the kernel is compiled.

use std::rc::Rc;

use crate::front::c::lower::Lowerer;
use crate::front::c::lower::object::Storage;
use crate::front::c::lower::operand::Operand;
use crate::front::c::types::integer_like;
use crate::ir::{Action, Piece, Space};
use crate::scalar::{DType, Scalar};
use crate::source::{Code, Diagnostic, Result, limits};

impl Lowerer<'_> {
    pub(super) fn printf(&mut self, arguments: &[Operand]) -> Result<Operand> {
        let format = arguments.first().and_then(|format| self.text_of(format));
        let format =
            format.ok_or_else(|| self.mistyped("the first argument of `printf` is a string in double quotes"))?;
        let (mut pieces, mut rest, mut values) = (vec![], &format[..], arguments[1..].iter());
        while let Some((before, after)) = rest.split_once('%') {
            pieces.push(Piece::Text(before.into()));
            let end = after
                .find(|character| !"-+ #0123456789.vhlzjt".contains(character))
                .filter(|&end| after.is_char_boundary(end + 1));
            let (conversion, others) = after.split_at(end.map_or(after.len(), |end| end + 1));
            rest = others;
            if conversion == "%" {
                pieces.push(Piece::Text("%".into()));
                continue;
            }
            let value =
                values.next().ok_or_else(|| self.mistyped(format!("`printf` has no argument for `%{conversion}`")))?;
            pieces.extend(self.formatted(conversion, value)?);
        }
        pieces.push(Piece::Text(rest.into()));
        pieces.retain(|piece| !matches!(piece, Piece::Text(text) if text.is_empty()));
        if values.next().is_some() {
            let warning =
                Diagnostic::warning(Code::Type, self.builder.span, "`printf` has more arguments than its format uses");
            self.remarks.warn(warning.help("give each a conversion, such as `%d` or `%f`"));
        }
        self.builder.push(Action::Print(pieces));
        Ok(self.constant(0))
    }

    pub(super) fn assertion(&mut self, arguments: &[Operand]) -> Result<Operand> {
        let [condition, spelling] = self.exactly("assert", arguments)?;
        let (holds, spelling) = (self.truth(condition)?, self.text_of(spelling).unwrap_or_default());
        let fails = self.builder.not(holds);
        self.trap_if(
            fails,
            Code::Assertion,
            format!("`{spelling}` does not hold"),
            &[],
            "mend the data or the condition",
        );
        Ok(Operand::VOID)
    }

    /// `conversion` has no `%`.
    fn formatted(&mut self, conversion: &str, value: &Operand) -> Result<Vec<Piece>> {
        let layout = conversion.split(char::is_alphabetic).next().unwrap_or_default();
        let kind = conversion.chars().last().unwrap_or('%');
        if kind == 's' {
            let text = self.text_of(value).ok_or_else(|| {
                self.unsupported(
                    "`%s` prints only a string that is known when the kernel is compiled",
                    "choose between two calls of `printf` with `if`",
                )
            })?;
            return Ok(vec![Piece::Text(padded(layout, &text))]);
        }
        if !"diuoxXcfFeEgG".contains(kind) {
            return Err(self.unsupported(
                format!("`printf` has no conversion `%{conversion}`"),
                "use `%d`, `%u`, `%x`, `%f`, `%e`, `%g`, `%c` or `%s`, with a written width",
            ));
        }
        let is_float = "fFeEgG".contains(kind);
        let lanes: usize = conversion
            .split_once('v')
            .and_then(|(_, rest)| rest.trim_end_matches(char::is_alphabetic).parse().ok())
            .unwrap_or(1);
        let Some((dtype, _)) =
            value.ty.numeric().filter(|&(dtype, count)| dtype.is_float() == is_float && count == lanes)
        else {
            let error = self.mistyped(format!("`%{conversion}` cannot print a value of type `{}`", value.ty));
            return Err(error.help("`%d` prints an integer, `%f` a float, and `%v4hlf` a `float4`"));
        };
        let length = match () {
            () if lanes > 1 => dtype,
            () if conversion.contains("hh") => DType::Int8,
            () if conversion.contains('h') => DType::Int16,
            () if conversion.contains(['l', 'z', 'j', 't']) && dtype.size() == 8 => DType::Int64,
            () => DType::Int32,
        };
        let shown = if is_float { dtype } else { integer_like(length, "di".contains(kind)) };
        let conversion: Rc<str> = format!("%{layout}{kind}").into();
        let lanes = self.lanes_as(value, shown, lanes).into_iter();
        Ok(lanes
            .flat_map(|lane| [Piece::Text(",".into()), Piece::Value(lane, Some(conversion.clone()))])
            .skip(1)
            .collect())
    }

    /// The string that a pointer is known to point to.
    fn text_of(&mut self, pointer: &Operand) -> Option<String> {
        let (_, address) = pointer.as_pointer()?;
        let start = self.rescale(address, 1).index;
        let Storage::Memory(memory, _) = self.objects.get(&address.only_object()?)?.storage else { return None };
        let Space::Constant(bytes) = &self.memories[memory].space else { return None };
        let bytes =
            bytes.get(usize::try_from(self.builder.constant_of(start).and_then(Scalar::to_integer)?).ok()?..)?;
        Some(String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next()?).into_owned())
    }
}

/// `layout` is such as `-8.3`.
fn padded(layout: &str, text: &str) -> Rc<str> {
    let (width, precision) = layout.split_once('.').unwrap_or((layout, ""));
    let text: String = text.chars().take(precision.parse().unwrap_or(usize::MAX)).collect();
    let room = width.trim_start_matches('-').parse().unwrap_or(0).min(limits::PRINTF_WIDTH);
    if width.starts_with('-') { format!("{text:<room$}") } else { format!("{text:>room$}") }.into()
}
