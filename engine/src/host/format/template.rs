//! `str.format`.

use crate::host::{Error, Result, Value, Vm};

struct Fields<'a> {
    positional: &'a [Value],
    named: &'a Value,
    /// The argument that the next `{}` takes.
    automatic: usize,
    has_numbered: bool,
}

impl Vm {
    pub(in crate::host) fn format_template(
        &mut self,
        template: &str,
        positional: &[Value],
        named: &Value,
    ) -> Result<String> {
        let text = Fields { positional, named, automatic: 0, has_numbered: false }.fill(self, template)?;
        self.charge(text.len()).map(|()| text)
    }
}

impl Fields<'_> {
    fn fill(&mut self, vm: &mut Vm, mut rest: &str) -> Result<String> {
        let mut text = String::new();
        while let Some(start) = rest.find(['{', '}']) {
            text.push_str(&rest[..start]);
            let (brace, after) = rest[start..].split_at(1);
            if let Some(after) = after.strip_prefix(brace) {
                text.push_str(brace);
                rest = after;
                continue;
            }
            let mut depth = 1;
            let end = after.find(|letter| {
                depth += i32::from(letter == '{') - i32::from(letter == '}');
                depth == 0
            });
            let unmatched = || Error::value_error(format!("Single '{brace}' encountered in format string"));
            let end = end.filter(|_| brace == "{").ok_or_else(unmatched)?;
            text.push_str(&vm.deeper(|vm| self.field(vm, &after[..end]))?);
            Error::check_text(text.len())?;
            rest = &after[end + 1..];
        }
        Ok(text + rest)
    }

    fn field(&mut self, vm: &mut Vm, field: &str) -> Result<String> {
        let (path, spec) = field.split_once(':').unwrap_or((field, ""));
        let (path, conversion) = path.split_once('!').unwrap_or((path, ""));
        let (name, mut steps) = path.split_at(path.find(['.', '[']).unwrap_or(path.len()));
        let mut value = self.argument(vm, name)?;
        while !steps.is_empty() {
            if let Some((key, after)) = steps.strip_prefix('[').and_then(|inside| inside.split_once(']')) {
                value = vm.item(&value, &key.parse().map_or_else(|_| key.into(), Value::Int))?;
                steps = after;
            } else {
                let step = steps.strip_prefix('.').ok_or_else(|| Error::value_error("Missing ']' in format string"))?;
                let (attribute, after) = step.split_at(step.find(['.', '[']).unwrap_or(step.len()));
                value = vm.attribute(&value, attribute)?;
                steps = after;
            }
        }
        let spec = self.fill(vm, spec)?;
        vm.format_field(&value, conversion.chars().next(), &spec)
    }

    fn argument(&mut self, vm: &mut Vm, name: &str) -> Result<Value> {
        let index = match name.parse::<usize>() {
            Ok(index) => {
                self.has_numbered = true;
                index
            }
            Err(_) if name.is_empty() => {
                self.automatic += 1;
                self.automatic - 1
            }
            Err(_) => return vm.item(self.named, &name.into()),
        };
        if self.has_numbered && self.automatic > 0 {
            return Err(Error::value_error("cannot switch between automatic and manual field numbering"));
        }
        let missing =
            || Error::index_error(format!("Replacement index {index} out of range for positional args tuple"));
        self.positional.get(index).cloned().ok_or_else(missing)
    }
}
