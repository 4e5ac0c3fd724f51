//! What `@cuda.jit`, `@kernel` and `@func` make of a function.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::arguments::describe;
use super::freeze::Frozen;
use super::launch::{launch, refuse_writes_to_read_only};
use super::usage::{Use, attribute_names, parameter_uses};
use super::{Geometry, Log, Placement, Purpose, Variants};
use crate::front::python::{ArgumentType, DeclaredType, FrozenFunction, Options};
use crate::host::modules::numba::decorator::decorator;
use crate::host::modules::numba::types::{signatures_of, type_tuple};
use crate::host::modules::{cuda, dpex};
use crate::host::{CallArgs, Error, Function, Member, NativeClass, Object, Result, Value, Vm, method, property};
use crate::runtime::Event;
use crate::source::{Code, Diagnostic, Span};
use crate::syntax::Name;

/// Whose decorator it was, which decides what brackets mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Library {
    Cuda,
    Dpex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Kernel,
    DeviceFunction,
}

/// A kernel or a device function.
pub struct Dispatcher {
    pub function: Rc<Function>,
    pub library: Library,
    pub role: Role,
    pub options: Options,
    /// How the text uses the first parameter, which may be a dpex item.
    pub first_use: Option<Use>,
    frozen: RefCell<Option<Rc<Frozen>>>,
    has_launched: Cell<bool>,
    /// The arguments of the latest launch, in a run that is inspected.
    pub last_launch: RefCell<Option<(Vec<Value>, Geometry)>>,
}

/// Serves every way to use a decorator: on a function, or first on nothing or on signatures.
pub fn decorate(vm: &mut Vm, subject: &Value, library: Library, role: Role, fastmath: bool) -> Result<Value> {
    if matches!(subject, Value::Function(_)) || subject.downcast::<Dispatcher>().is_some() {
        return Dispatcher::make(vm, subject, library, role, Options { fastmath, signatures: Vec::new() });
    }
    let options = Options { fastmath, signatures: signatures_of(vm, subject)? };
    Ok(decorator(move |vm, function| Dispatcher::make(vm, function, library, role, options.clone())))
}

impl Dispatcher {
    fn make(vm: &mut Vm, subject: &Value, library: Library, role: Role, options: Options) -> Result<Value> {
        let function = match (subject, subject.downcast::<Self>()) {
            (Value::Function(function), _) => function.clone(),
            (_, Some(dispatcher)) => dispatcher.function.clone(),
            _ => return Err(Error::expected("a function written in Python", subject)),
        };
        let dispatcher = Rc::new(Self {
            first_use: parameter_uses(&function.definition).first().copied(),
            function,
            library,
            role,
            options,
            frozen: RefCell::default(),
            has_launched: Cell::new(false),
            last_launch: RefCell::default(),
        });
        if role == Role::Kernel {
            dispatcher.compile_signatures(vm)?;
            vm.state::<Log>().kernels.insert(dispatcher.name().clone(), dispatcher.clone());
        }
        Ok(dispatcher.into())
    }

    pub fn name(&self) -> &Rc<str> {
        &self.function.definition.name.name
    }

    /// Whether a dpex launch with this many arguments must pass an item before them.
    pub fn takes_item(&self, arguments: usize) -> bool {
        let one_more = self.function.definition.parameters.len() == arguments + 1;
        self.library == Library::Dpex
            && (self.first_use == Some(Use::Item) || self.first_use == Some(Use::Plain) && one_more)
    }

    /// Whether its text asks an item for something that only an `NdItem` has.
    pub fn uses_groups(&self) -> bool {
        let is_of_groups =
            |name: &Name| ["get_global", "get_local", "get_group"].iter().any(|start| name.starts_with(start));
        attribute_names(&self.function.definition).iter().any(is_of_groups)
    }

    /// The function with the values that its captured names have now.
    pub fn freeze(&self, vm: &mut Vm) -> Result<FrozenFunction> {
        let earlier = self.frozen.borrow().clone();
        let mut changed = None;
        if let Some(earlier) = &earlier {
            changed = earlier.changed_variable(vm)?;
            if changed.is_none() {
                return Ok(earlier.function.clone());
            }
        }
        let frozen = Frozen::new(vm, &self.function, &self.options)?;
        let function = frozen.function.clone();
        if let Some(variable) = changed.filter(|_| self.has_launched.get())
            && earlier.is_some_and(|earlier| earlier.function != function)
        {
            let message = format!(
                "`{variable}` has changed since `{}` was compiled; this launch sees the new value",
                self.name()
            );
            vm.report(
                Diagnostic::remark(Code::ChangedGlobal, Span::NONE, message)
                    .note(
                        "Numba freezes what a kernel captures when it first compiles it, and would keep the old value",
                    )
                    .help(format!("pass `{variable}` as an argument")),
            );
        }
        self.frozen.replace(Some(Rc::new(frozen)));
        Ok(function)
    }

    /// Reports a kernel's faults where it is defined, as Numba does when it is given signatures.
    fn compile_signatures(&self, vm: &mut Vm) -> Result<()> {
        for signature in &self.options.signatures {
            if let Some(result) = signature.result.as_ref().filter(|result| **result != DeclaredType::Void) {
                let message = format!("the signature gives the kernel `{}` the result {result}", self.name());
                let help = "a kernel returns nothing: write `void(...)`, and store results in an array";
                return Err(Diagnostic::error(Code::Type, Span::NONE, message).help(help).into());
            }
            // Which kind of item it takes is known only at a launch.
            if self.takes_item(signature.parameters.len()) {
                continue;
            }
            let function = self.freeze(vm)?;
            match Variants::select(vm, &function, &signature.argument_types(), None) {
                // The name may be defined by the time of the launch, which reports it otherwise.
                Err(error) if error.is(&crate::host::classes::NAME_ERROR) => {}
                result => drop(result?),
            }
        }
        Ok(())
    }

    /// `item` is what a dpex launch passes before the arguments.
    pub fn launch(
        &self,
        vm: &mut Vm,
        values: &[Value],
        item: Option<ArgumentType>,
        geometry: Geometry,
        placement: Placement,
    ) -> Result<Option<Event>> {
        self.require_kernel()?;
        let function = self.freeze(vm)?;
        let mut arguments = describe(vm, values, &self.options.signatures)?;
        if let Some(item) = item {
            arguments.types.insert(0, item);
        }
        refuse_writes_to_read_only(vm, &function, values, &arguments, geometry)?;
        if vm.state::<Log>().purpose == Purpose::Inspect {
            self.last_launch.replace(Some((values.to_vec(), geometry)));
        }
        let event = launch(vm, &function, arguments, geometry, placement)?;
        self.has_launched.set(true);
        Ok(event)
    }

    pub fn positional(args: &CallArgs) -> Result<&[Value]> {
        match args.keywords.first() {
            Some((name, _)) => {
                Err(Error::type_error(format!("a kernel takes its arguments by position, not as `{name}=`")))
            }
            None => Ok(&args.positional),
        }
    }

    fn require_kernel(&self) -> Result<()> {
        if self.role == Role::Kernel {
            return Ok(());
        }
        let message = format!("`{}` is a device function, which only a kernel can call", self.name());
        let help = format!("call it from a kernel, or run it on the host as `{}.py_func(...)`", self.name());
        Err(Diagnostic::error(Code::Launch, Span::NONE, message).help(help).into())
    }
}

impl Object for Dispatcher {
    fn class(&self) -> &'static NativeClass {
        match self.library {
            Library::Cuda => &cuda::KERNEL,
            Library::Dpex => &dpex::KERNEL,
        }
    }

    fn attribute(self: Rc<Self>, vm: &mut Vm, name: &str) -> Result<Option<Value>> {
        match name {
            "__name__" | "__qualname__" | "__doc__" => vm.find_attribute(&Value::Function(self.function.clone()), name),
            _ => Ok(None),
        }
    }

    fn item(self: Rc<Self>, vm: &mut Vm, index: &Value) -> Result<Value> {
        self.require_kernel()?;
        if vm.result_is_discarded() {
            let message = format!("this line configures `{}`, and does not launch it", self.name());
            vm.report(Diagnostic::warning(Code::Launch, Span::NONE, message).help("add its arguments, in parentheses"));
        }
        match self.library {
            Library::Cuda => cuda::configure(vm, self, index),
            Library::Dpex => dpex::configure(vm, self, index),
        }
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(self: Rc<Self>, _vm: &mut Vm, _args: CallArgs) -> Result<Value> {
        self.require_kernel()?;
        let name = self.name();
        let help = match self.library {
            Library::Cuda => format!("say how many threads to run: `{name}[blocks, threads_per_block](...)`"),
            Library::Dpex if self.first_use == Some(Use::Item) => format!("write `call_kernel({name}, Range(n), ...)`"),
            Library::Dpex => format!("say how many work-items to run: `{name}[global_size, local_size](...)`"),
        };
        let message = format!("the kernel `{name}` is called without a launch configuration");
        Err(Diagnostic::error(Code::Launch, Span::NONE, message).help(help).into())
    }

    fn repr(self: Rc<Self>, _vm: &mut Vm) -> Result<String> {
        Ok(format!("{}(<function {}>)", self.class().name(), self.name()))
    }
}

pub static DISPATCHER: NativeClass =
    NativeClass::new("numba.core.dispatcher.Dispatcher", "A compiled function.", &[ROWS]);

static ROWS: &[Member] = &[
    property("py_func", "The function as it was before it was decorated.", |_, args| {
        Ok(Value::Function(args.this::<Dispatcher>()?.function.clone()))
    }),
    property("signatures", "The lists of argument types that it has been compiled for.", |vm, args| {
        let function = args.this::<Dispatcher>()?.freeze(vm)?;
        Ok(Value::list(vm.state::<Variants>().types_of(&function).iter().map(|types| type_tuple(types))))
    }),
    method(
        "inspect_types(file=None)",
        "Prints the type of each variable, for each list of argument types.",
        |vm, args| {
            let dispatcher = args.this::<Dispatcher>()?;
            let function = dispatcher.freeze(vm)?;
            let mut report = String::new();
            for types in vm.state::<Variants>().types_of(&function) {
                let listed: Vec<_> = types.iter().map(ToString::to_string).collect();
                report.push_str(&format!("{}({})\n", dispatcher.name(), listed.join(", ")));
                let lowered = Variants::select(vm, &function, &types, None)?;
                let variables: indexmap::IndexSet<_> = lowered.hovers.iter().map(|hover| &hover.text).collect();
                report.extend(variables.into_iter().map(|variable| format!("    {variable}\n")));
            }
            vm.print(&report).map(Into::into)
        },
    ),
];
