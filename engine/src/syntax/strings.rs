//! String literals, with the place in the document of every byte of their values.

use ruff_python_ast::{self as ruff, StringFlags};
use ruff_text_size::{Ranged, TextRange};

use super::tidy::Tidied;
use super::{Converter, FStringPart, Result, StringLiteral};

#[derive(Default)]
struct LiteralBuilder {
    text: String,
    places: Vec<(u32, u32)>,
}

impl LiteralBuilder {
    /// Appends `value`, which is what the text in `range` means.
    fn push(&mut self, tidied: &Tidied, value: &str, range: TextRange, flags: impl StringFlags) {
        let flags = flags.as_any_string_flags();
        let is_raw = flags.is_raw_string();
        let mut written = tidied.text.get(std::ops::Range::<usize>::from(range)).unwrap_or_default();
        for character in value.chars() {
            while !is_raw && let Some(rest) = written.strip_prefix("\\\n") {
                written = rest;
            }
            if let Some(in_document) = tidied.document_offset(u32::from(range.end()) - written.len() as u32) {
                let in_text = self.text.len() as u32;
                if self.places.last().is_none_or(|last| last.1 + (in_text - last.0) != in_document) {
                    self.places.push((in_text, in_document));
                }
            }
            self.text.push(character);
            let length = match written.as_bytes() {
                [b'\\', ..] if !is_raw => escape_length(written),
                [b'{', b'{', ..] | [b'}', b'}', ..] if flags.is_interpolated_string() => 2,
                _ => character.len_utf8(),
            };
            written = written.get(length..).unwrap_or_default();
        }
    }

    fn finish(self) -> StringLiteral {
        StringLiteral { text: self.text.into(), places: self.places.into() }
    }
}

/// The bytes that give one character, at a backslash.
fn escape_length(written: &str) -> usize {
    match written.as_bytes().get(1) {
        Some(b'x') => 4,
        Some(b'u') => 6,
        Some(b'U') => 10,
        Some(b'N') => written.find('}').map_or(1, |end| end + 1),
        Some(b'0'..=b'7') => {
            1 + written.bytes().skip(1).take(3).take_while(|digit| matches!(digit, b'0'..=b'7')).count()
        }
        Some(b'\\' | b'\'' | b'"' | b'a' | b'b' | b'f' | b'n' | b'r' | b't' | b'v') => 2,
        _ => 1,
    }
}

impl Converter<'_> {
    pub fn string(&self, parts: &[ruff::StringLiteral]) -> StringLiteral {
        let mut literal = LiteralBuilder::default();
        for part in parts {
            literal.push(self.tidied, &part.value, part.content_range(), part.flags);
        }
        literal.finish()
    }

    pub fn formatted_string(&mut self, node: &ruff::ExprFString) -> Result<Vec<FStringPart>> {
        let mut parts = Vec::new();
        for part in &node.value {
            match part {
                ruff::FStringPart::Literal(text) => {
                    parts.push(FStringPart::Text(self.string(std::slice::from_ref(text))))
                }
                ruff::FStringPart::FString(string) => parts.extend(self.elements(&string.elements, string.flags)?),
            }
        }
        Ok(parts)
    }

    fn elements(
        &mut self,
        elements: &[ruff::InterpolatedStringElement],
        flags: ruff::FStringFlags,
    ) -> Result<Vec<FStringPart>> {
        let mut parts = Vec::new();
        for element in elements {
            let field = match element {
                ruff::InterpolatedStringElement::Interpolation(field) => field,
                ruff::InterpolatedStringElement::Literal(text) => {
                    let mut literal = LiteralBuilder::default();
                    literal.push(self.tidied, &text.value, text.range(), flags);
                    parts.push(FStringPart::Text(literal.finish()));
                    continue;
                }
            };
            let mut conversion = field.conversion.to_char();
            if let Some(echo) = &field.debug_text {
                parts.push(FStringPart::Text(StringLiteral { text: echo.as_str().into(), places: [].into() }));
                conversion = conversion.or(field.format_spec.is_none().then_some('r'));
            }
            let value = self.expression(&field.expression)?;
            let format = field.format_spec.as_ref().map(|spec| self.elements(&spec.elements, flags)).transpose()?;
            parts.push(FStringPart::Field { value, conversion, format: format.unwrap_or_default() });
        }
        Ok(parts)
    }
}
