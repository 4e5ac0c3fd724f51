//! The arguments of a call, and how they are matched to parameters.

use super::expression::bounded;
use super::{Lowering, Outside, counted, type_error, unsupported};
use crate::front::python::TupleClass;
use crate::front::python::value::Value;
use crate::source::{Diagnostic, Result};
use crate::syntax::{Argument, FunctionDef, Name, ParameterKind};

#[derive(Default)]
pub(super) struct Arguments {
    pub positional: Vec<Value>,
    pub keywords: Vec<(Name, Value)>,
}

impl Arguments {
    pub fn positional(positional: Vec<Value>) -> Self {
        Self { positional, keywords: Vec::new() }
    }

    pub fn take_keyword(&mut self, name: &str) -> Option<Value> {
        let position = self.keywords.iter().position(|(keyword, _)| **keyword == *name)?;
        Some(self.keywords.remove(position).1)
    }

    /// One value for each of `parameters`. Those after the first `required` are `None` if they are left out.
    pub fn bind<const N: usize>(
        mut self,
        function: &str,
        parameters: [&str; N],
        required: usize,
    ) -> Result<[Value; N]> {
        let given = self.positional.len() + self.keywords.len();
        let usage = || format!("the call is `{function}({})`", parameters.join(", "));
        let mut positional = std::mem::take(&mut self.positional).into_iter();
        let values = parameters.map(|parameter| positional.next().or_else(|| self.take_keyword(parameter)));
        self.refuse_keywords(function).map_err(|error| error.help(usage()))?;
        if given > N || values[..required].iter().any(Option::is_none) {
            return Err(wrong_count(function, required, N, given).help(usage()));
        }
        Ok(values.map(|value| value.unwrap_or(Value::NONE)))
    }

    /// All the arguments, of a function that takes no keywords.
    pub fn plain(self, function: &str) -> Result<Vec<Value>> {
        self.refuse_keywords(function).map(|()| self.positional)
    }

    fn refuse_keywords(&self, function: &str) -> Result<()> {
        self.keywords.first().map_or(Ok(()), |(keyword, _)| {
            Err(type_error(format!(
                "in a kernel `{function}` takes no argument `{keyword}`, or has been given it twice"
            ))
            .help("the kernel language reference lists what each function takes"))
        })
    }
}

pub(super) fn wrong_count(function: &str, least: usize, most: usize, given: usize) -> Diagnostic {
    let from = if least == most { String::new() } else { format!("{least} to ") };
    type_error(format!("`{function}` takes {from}{}, but is given {given}", counted(most, "argument", "arguments")))
}

impl Lowering<'_> {
    pub(super) fn arguments(&mut self, arguments: &[Argument]) -> Result<Arguments> {
        let mut found = Arguments::default();
        for argument in arguments {
            match argument {
                Argument::Positional(value) => found.positional.push(self.sequence_expression(value)?),
                Argument::Starred(values) => found.positional.extend(self.starred(values)?),
                Argument::Keyword(keyword, value) => {
                    found.keywords.push((keyword.name.clone(), self.sequence_expression(value)?));
                }
                Argument::Keywords(_) => {
                    return Err(unsupported("`**` cannot pass arguments in a kernel").help("pass each one by name"));
                }
            }
        }
        Ok(found)
    }

    /// The call of a class that `namedtuple` made.
    pub(super) fn named_tuple(&mut self, class: &TupleClass, mut arguments: Arguments) -> Result<Value> {
        let TupleClass { name, fields, defaults } = class;
        let given = arguments.positional.len() + arguments.keywords.len();
        let required = defaults.iter().filter(|default| default.is_none()).count();
        let mismatch =
            || wrong_count(name, required, fields.len(), given).help(format!("its fields are ({})", fields.join(", ")));
        let mut positional = std::mem::take(&mut arguments.positional).into_iter();
        let mut items = Vec::new();
        for (field, default) in fields.iter().zip(defaults) {
            items.push(match (positional.next().or_else(|| arguments.take_keyword(field)), default) {
                (Some(item), _) => item,
                (None, Some(default)) => self.captured(field, default)?,
                (None, None) => return Err(arguments.refuse_keywords(name).err().unwrap_or_else(mismatch)),
            });
        }
        arguments.refuse_keywords(name)?;
        if positional.next().is_some() { Err(mismatch()) } else { bounded(Value::named_tuple(fields, items)) }
    }

    /// One value for each parameter of a function that is written in Python.
    pub(super) fn match_parameters(
        &mut self,
        definition: &FunctionDef,
        outside: &Outside,
        mut arguments: Arguments,
    ) -> Result<Vec<Value>> {
        let function = &definition.name.name;
        let given = arguments.positional.len() + arguments.keywords.len();
        let mut positional = std::mem::take(&mut arguments.positional).into_iter();
        let mismatch = || {
            let names: Vec<&str> = definition.parameters.iter().map(|parameter| &*parameter.name).collect();
            let required = definition.parameters.iter().filter(|parameter| parameter.default.is_none()).count();
            wrong_count(function, required, names.len(), given)
                .label(definition.name.span, "defined here")
                .help(format!("its parameters are ({})", names.join(", ")))
        };
        let mut values = Vec::new();
        for parameter in &definition.parameters {
            let name = &parameter.name;
            let passed = match parameter.kind {
                ParameterKind::PositionalOnly => positional.next(),
                ParameterKind::Ordinary => positional.next().or_else(|| arguments.take_keyword(name)),
                ParameterKind::KeywordOnly => arguments.take_keyword(name),
                ParameterKind::ExtraPositional => Some(bounded(Value::tuple(positional.by_ref()))?),
                ParameterKind::ExtraKeywords => {
                    let problem = unsupported(format!("a function on the device cannot take `**{name}`"));
                    return Err(problem.help("give each argument a parameter of its own").at(parameter.span));
                }
            };
            values.push(match (passed, outside, &parameter.default) {
                (Some(value), ..) => value,
                (None, Outside::Captures(frozen), _) if let Some(default) = frozen.default(name) => {
                    self.captured(name, default)?
                }
                (None, Outside::Library, Some(literal)) => self.expression(literal)?,
                _ => return Err(arguments.refuse_keywords(function).err().unwrap_or_else(mismatch)),
            });
        }
        arguments.refuse_keywords(function)?;
        if positional.next().is_some() { Err(mismatch()) } else { Ok(values) }
    }
}
