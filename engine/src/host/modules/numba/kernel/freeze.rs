//! Cuts a function loose from the interpreter, and tells cheaply whether what it captured has changed since.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Dispatcher;
use super::arguments::{array_of, number_of};
use super::usage::attribute_names;
use crate::array::{MemoryKind, Storage};
use crate::front::python::{Capture, ConstantArray, Fields, FrozenFunction, Options, TupleClass};
use crate::host::modules::numba::types::element_type;
use crate::host::modules::offload;
use crate::host::{Class, Error, Function, Result, Value, Vm};
use crate::scalar::DType;
use crate::source::limits;
use crate::syntax::Name;

/// A frozen function, with everything that it was frozen from.
pub struct Frozen {
    pub function: FrozenFunction,
    watches: Vec<Watch>,
}

/// One thing that freezing looked at. `variable` is the captured name that led to it.
struct Watch {
    variable: Name,
    subject: Subject,
}

enum Subject {
    Variable { owner: Rc<Function>, value: Option<Value> },
    Attribute { owner: Value, name: Name, value: Value },
    Contents { storage: Storage, version: u64 },
}

impl Frozen {
    pub fn new(vm: &mut Vm, function: &Rc<Function>, options: &Options) -> Result<Self> {
        let mut freezer = Freezer::default();
        let function = freezer.function(vm, function, options)?;
        Ok(Self { function, watches: freezer.watches })
    }

    /// The first captured variable that may have changed. Compares by identity, since every launch asks.
    pub fn changed_variable(&self, vm: &mut Vm) -> Result<Option<Name>> {
        for Watch { variable, subject } in &self.watches {
            let same = match subject {
                Subject::Variable { owner, value } => match (vm.free_value(owner, variable)?, value) {
                    (Some(now), Some(then)) => now.is(then),
                    (now, then) => now.is_none() && then.is_none(),
                },
                Subject::Attribute { owner, name, value } => {
                    vm.find_attribute(owner, name)?.is_some_and(|now| now.is(value))
                }
                Subject::Contents { storage, version } => storage.version() == *version,
            };
            if !same {
                return Ok(Some(variable.clone()));
            }
        }
        Ok(None)
    }
}

/// An argument that is compiled in, such as a dtype or a device function.
pub fn constant_argument(vm: &mut Vm, value: &Value) -> Result<Capture> {
    Freezer::default().capture(vm, value, &Origin { variable: "".into(), attributes: &[] })
}

/// The names of the items of a named tuple, or of its class.
pub fn fields_of(vm: &mut Vm, value: &Value) -> Result<Option<Fields>> {
    if matches!(value, Value::Tuple(_)) {
        return Ok(None);
    }
    let fields = vm.find_attribute(value, "_fields")?.and_then(|fields| fields.as_sequence());
    Ok(fields.and_then(|fields| fields.iter().map(|field| field.as_str().map(Name::from)).collect()))
}

#[derive(Default)]
struct Freezer {
    watches: Vec<Watch>,
    /// By address; `None` while a function is being frozen. Without it, a diamond of calls takes exponential time.
    functions: FxHashMap<(*const Function, Options), Option<FrozenFunction>>,
    depth: usize,
    captures: usize,
}

/// Where a value was found.
struct Origin<'a> {
    variable: Name,
    /// Only these attributes of an object can matter to the function that captured it.
    attributes: &'a [Name],
}

impl Freezer {
    fn function(&mut self, vm: &mut Vm, function: &Rc<Function>, options: &Options) -> Result<FrozenFunction> {
        let key = (Rc::as_ptr(function), options.clone());
        self.functions.insert(key.clone(), None);
        let definition = &function.definition;
        let attributes = attribute_names(definition);
        let origin = |variable: &Name| Origin { variable: variable.clone(), attributes: &attributes };
        let mut captures = Vec::new();
        for name in &definition.scope.free {
            let value = vm.free_value(function, name)?;
            let subject = Subject::Variable { owner: function.clone(), value: value.clone() };
            self.watches.push(Watch { variable: name.clone(), subject });
            if let Some(value) = value {
                captures.push((name.clone(), self.capture(vm, &value, &origin(name))?));
            }
        }
        let mut defaults = Vec::new();
        for (parameter, default) in definition.parameters.iter().zip(&function.defaults) {
            if let Some(default) = default {
                defaults.push((parameter.name.clone(), self.capture(vm, default, &origin(&parameter.name))?));
            }
        }
        let frozen = FrozenFunction::new(definition.clone(), captures, defaults, options.clone());
        self.functions.insert(key, Some(frozen.clone()));
        Ok(frozen)
    }

    fn capture(&mut self, vm: &mut Vm, value: &Value, origin: &Origin) -> Result<Capture> {
        self.captures += 1;
        if self.depth >= limits::CAPTURE_NESTING || self.captures > limits::CAPTURED_VALUES {
            return Err(Error::limit(format!(
                "what the kernel reaches through `{}` is too large or too deeply nested",
                origin.variable
            ))
            .help("pass the data as an array argument"));
        }
        self.depth += 1;
        let capture = self.capture_within_limits(vm, value, origin);
        self.depth -= 1;
        capture
    }

    fn capture_within_limits(&mut self, vm: &mut Vm, value: &Value, origin: &Origin) -> Result<Capture> {
        if let Some((value, weak)) = number_of(value) {
            return Ok(Capture::Scalar { value, weak });
        }
        if let Some(dtype) = element_type(value) {
            return Ok(Capture::DType(dtype));
        }
        if let Some(path) = value.path() {
            return Ok(Capture::Path(path.into()));
        }
        if let Some(dispatcher) = value.downcast::<Dispatcher>().or(offload::device_function_of(value)) {
            return self.callee(vm, &dispatcher.function, &dispatcher.options);
        }
        if let Some(array) = array_of(value) {
            let storage = array.storage();
            if storage.kind() == MemoryKind::Device || array.nbytes() > limits::CAPTURED_ARRAY_BYTES {
                let size = if storage.kind() == MemoryKind::Device { "device" } else { "large" };
                return Ok(Capture::Unsupported(format!("{size} array").into()));
            }
            let bytes = array.to_bytes()?.into();
            let subject = Subject::Contents { storage: storage.clone(), version: storage.version() };
            self.watches.push(Watch { variable: origin.variable.clone(), subject });
            return Ok(Capture::Array(ConstantArray { dtype: array.dtype(), shape: array.shape().into(), bytes }));
        }
        Ok(match value {
            Value::None => Capture::None,
            Value::Str(text) => Capture::Text(text.clone()),
            Value::Bytes(bytes) if bytes.len() <= limits::CAPTURED_ARRAY_BYTES => {
                Capture::Array(ConstantArray { dtype: DType::UInt8, shape: [bytes.len()].into(), bytes: bytes.clone() })
            }
            Value::Function(function) => self.callee(vm, function, &function.compiled.clone().unwrap_or_default())?,
            Value::Tuple(items) => {
                Capture::Tuple(items.iter().map(|item| self.capture(vm, item, origin)).collect::<Result<_>>()?)
            }
            Value::Instance(_) | Value::Class(Class::Defined(_)) => self.record(vm, value, origin)?,
            _ => Capture::Unsupported(value.type_name().into()),
        })
    }

    fn callee(&mut self, vm: &mut Vm, function: &Rc<Function>, options: &Options) -> Result<Capture> {
        Ok(match self.functions.get(&(Rc::as_ptr(function), options.clone())) {
            Some(Some(frozen)) => Capture::Function(frozen.clone()),
            Some(None) => Capture::Recursive,
            None => Capture::Function(self.function(vm, function, options)?),
        })
    }

    fn record(&mut self, vm: &mut Vm, owner: &Value, origin: &Origin) -> Result<Capture> {
        // A member of an enumeration stands for its value.
        if matches!(owner, Value::Instance(_))
            && owner.class().resolution_order().iter().any(|class| class.name() == "Enum")
        {
            let value = vm.attribute(owner, "value")?;
            return self.capture(vm, &value, origin);
        }
        if let Some(fields) = fields_of(vm, owner)? {
            match (owner.plain(), vm.find_attribute(owner, "_field_defaults")?) {
                (Value::Tuple(items), _) if items.len() == fields.len() => {
                    let items = items.iter().map(|item| self.capture(vm, item, origin));
                    return Ok(Capture::NamedTuple(fields, items.collect::<Result<_>>()?));
                }
                (Value::Class(class), Some(Value::Dict(given))) => {
                    let default =
                        |field: &Name| given.get_str(field).map(|value| self.capture(vm, &value, origin)).transpose();
                    let defaults = fields.iter().map(default).collect::<Result<_>>()?;
                    return Ok(Capture::TupleClass(Rc::new(TupleClass {
                        name: class.name().into(),
                        fields,
                        defaults,
                    })));
                }
                _ => {}
            }
        }
        let mut fields = Vec::new();
        for name in origin.attributes.iter().cloned() {
            let Some(value) = vm.find_attribute(owner, &name)? else { continue };
            if matches!(value, Value::Method(_)) || value.is(owner) {
                continue;
            }
            fields.push((name.clone(), self.capture(vm, &value, origin)?));
            let subject = Subject::Attribute { owner: owner.clone(), name, value };
            self.watches.push(Watch { variable: origin.variable.clone(), subject });
        }
        Ok(Capture::Record(fields.into()))
    }
}
