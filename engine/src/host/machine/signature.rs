//! Binds a call's arguments to parameters, for Python functions and natives alike.

use super::Vm;
use crate::host::bytecode::literal_value;
use crate::host::{Args, CallArgs, Dict, Error, Result, Value};
use crate::source::{self, Diagnostic, nearest};
use crate::syntax::{self, Name, Parameter, ParameterKind, StmtKind};

#[derive(Default)]
pub struct Signature {
    pub parameters: Vec<(Name, ParameterKind)>,
    /// How many of them can be given by position.
    pub positional: usize,
}

impl Signature {
    pub fn new(parameters: &[Parameter]) -> Self {
        let by_position =
            |parameter: &&Parameter| matches!(parameter.kind, ParameterKind::PositionalOnly | ParameterKind::Ordinary);
        Self {
            parameters: parameters.iter().map(|parameter| (parameter.name.clone(), parameter.kind)).collect(),
            positional: parameters.iter().filter(by_position).count(),
        }
    }

    /// Whether `count` positional arguments fill every parameter.
    pub fn takes_exactly(&self, count: usize) -> bool {
        count == self.positional && count == self.parameters.len()
    }

    fn position_of(&self, kind: ParameterKind) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.1 == kind)
    }

    /// Fills the empty `slots` with one value for each parameter.
    pub fn bind(
        &self,
        function: &str,
        CallArgs { mut positional, keywords }: CallArgs,
        default: impl Fn(usize) -> Option<Value>,
        slots: &mut Vec<Option<Value>>,
    ) -> Result<()> {
        let given = positional.len();
        let extra = positional.split_off(given.min(self.positional));
        slots.extend(positional.into_iter().map(Some));
        slots.resize(self.parameters.len(), None);
        match self.position_of(ParameterKind::ExtraPositional) {
            Some(slot) => slots[slot] = Some(Value::tuple(extra)),
            None if extra.is_empty() => {}
            None => return Err(self.too_many(function, given, default)),
        }
        let extra_keywords = self.position_of(ParameterKind::ExtraKeywords).map(|slot| (slot, Dict::new()));
        for (name, value) in keywords {
            let by_name = |(parameter, kind): &(Name, ParameterKind)| {
                *parameter == name && matches!(kind, ParameterKind::Ordinary | ParameterKind::KeywordOnly)
            };
            match (self.parameters.iter().position(by_name), &extra_keywords) {
                (Some(slot), _) if slots[slot].is_some() => {
                    return Err(Error::type_error(format!("{function}() got multiple values for argument '{name}'")));
                }
                (Some(slot), _) => slots[slot] = Some(value),
                (None, Some((_, dict))) => dict.set_str(name, value),
                (None, None) => return Err(self.unexpected(function, &name)),
            }
        }
        if let Some((slot, dict)) = extra_keywords {
            slots[slot] = Some(Value::Dict(dict));
        }
        for (index, slot) in slots.iter_mut().enumerate().filter(|(_, slot)| slot.is_none()) {
            *slot = default(index);
        }
        if slots.iter().all(Option::is_some) { Ok(()) } else { Err(self.missing(function, slots)) }
    }

    fn too_many(&self, function: &str, given: usize, default: impl Fn(usize) -> Option<Value>) -> Error {
        let (most, least) = (self.positional, (0..self.positional).filter(|&index| default(index).is_none()).count());
        let takes = match most {
            _ if least < most => format!("from {least} to {most} positional arguments"),
            1 => "1 positional argument".to_owned(),
            _ => format!("{most} positional arguments"),
        };
        let were = if given == 1 { "was" } else { "were" };
        Error::type_error(format!("{function}() takes {takes} but {given} {were} given"))
    }

    fn unexpected(&self, function: &str, name: &str) -> Error {
        if self
            .parameters
            .iter()
            .any(|(parameter, kind)| &**parameter == name && *kind == ParameterKind::PositionalOnly)
        {
            let message =
                format!("{function}() got some positional-only arguments passed as keyword arguments: '{name}'");
            return Error::type_error(message);
        }
        let error = Error::type_error(format!("{function}() got an unexpected keyword argument '{name}'"));
        let near = nearest(name, self.parameters.iter().map(|(name, _)| &**name));
        near.into_iter().fold(error, |error, near| error.help(format!("did you mean `{near}`?")))
    }

    fn missing(&self, function: &str, slots: &[Option<Value>]) -> Error {
        let by_position = slots[..self.positional].iter().any(Option::is_none);
        let considered = if by_position { self.positional } else { slots.len() };
        let missing = self.parameters.iter().zip(&slots[..considered]).filter(|(_, slot)| slot.is_none());
        let names: Vec<String> = missing.map(|((name, _), _)| format!("'{name}'")).collect();
        let list = match &names[..] {
            [first, second] => format!("{first} and {second}"),
            [earlier @ .., last] if !earlier.is_empty() => format!("{}, and {last}", earlier.join(", ")),
            _ => names.concat(),
        };
        let (count, kind) = (names.len(), if by_position { "positional" } else { "keyword-only" });
        let plural = if count == 1 { "" } else { "s" };
        Error::type_error(format!("{function}() missing {count} required {kind} argument{plural}: {list}"))
    }
}

/// The parsed signature of a row.
pub struct NativeSignature {
    name: &'static str,
    signature: Signature,
    defaults: Vec<Option<Value>>,
}

impl NativeSignature {
    pub fn parse(text: &'static str) -> source::Result<Self> {
        let (name, parameters) = text.split_once('(').unwrap_or((text, ")"));
        let invalid = || Diagnostic::internal(format!("`{text}` is not a valid signature"));
        let module = syntax::parse_embedded(&format!("def f({parameters}: pass")).map_err(|_| invalid())?;
        let Some(StmtKind::FunctionDef(definition)) = module.body.first().map(|statement| &statement.kind) else {
            return Err(invalid());
        };
        let default = |parameter: &Parameter| Some(literal_value(parameter.default.as_ref()?).unwrap_or_default());
        let defaults = definition.parameters.iter().map(default).collect();
        Ok(Self { name, signature: Signature::new(&definition.parameters), defaults })
    }
}

impl Vm {
    pub(in crate::host) fn bind_native(&mut self, text: &'static str, receiver: Value, args: CallArgs) -> Result<Args> {
        let key = (text.as_ptr().addr(), text.len());
        let native = match self.signatures.get(&key) {
            Some(native) => native,
            None => self.signatures.entry(key).or_insert(NativeSignature::parse(text).map_err(Error::Fatal)?),
        };
        let slots = if args.keywords.is_empty() && native.signature.takes_exactly(args.positional.len()) {
            args.positional
        } else {
            let mut slots = Vec::with_capacity(native.defaults.len());
            let bound = native.signature.bind(native.name, args, |index| native.defaults[index].clone(), &mut slots);
            bound.map_err(|error| error.in_call_of(text))?;
            slots.into_iter().map(Option::unwrap_or_default).collect()
        };
        Ok(Args { receiver, slots, signature: text, absent: Value::None })
    }
}
