//! `njit` and `dpjit`, which mark a function as one to offload, and the count of what has been offloaded.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::kernels::Origin;
use crate::host::modules::dpctl::runtime;
use crate::host::{Args, CallArgs, Function, NativeClass, Object, Result, Value, Vm};
use crate::source::{Code, Diagnostic, Span};
use crate::syntax::FunctionDef;

#[derive(Clone)]
pub struct Jitted {
    pub function: Rc<Function>,
    pub fastmath: bool,
}

#[derive(Default)]
struct Marked(FxHashMap<*const FunctionDef, Jitted>);

/// The places in the program that have run as kernels, and those that could not.
#[derive(Default)]
struct Counts {
    offloaded: FxHashSet<Span>,
    refused: FxHashSet<Span>,
}

struct Decorator {
    fastmath: bool,
}

static DECORATOR: NativeClass = NativeClass::new("numba.JitDecorator", "Marks a function for offload.", &[]);

impl Object for Decorator {
    fn class(&self) -> &'static NativeClass {
        &DECORATOR
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(self: Rc<Self>, vm: &mut Vm, args: CallArgs) -> Result<Value> {
        let args = args.bind(vm, "decorator(func)")?;
        if let Value::Function(function) = &args[0] {
            function.attributes.set_str("py_func", args[0].clone());
            let jitted = Jitted { function: function.clone(), fastmath: self.fastmath };
            vm.state::<Marked>().0.insert(Rc::as_ptr(&function.definition), jitted);
        }
        Ok(args[0].clone())
    }
}

pub fn decorate(vm: &mut Vm, args: &Args) -> Result<Value> {
    let decorator = Rc::new(Decorator { fastmath: args.get(vm, 2)? });
    if matches!(args[0], Value::Function(_)) {
        decorator.call(vm, [args[0].clone()].into())
    } else {
        Ok(decorator.into())
    }
}

/// The running function, if it is marked.
pub fn running(vm: &mut Vm) -> Option<Jitted> {
    let definition = Rc::as_ptr(vm.running_definition()?);
    vm.state::<Marked>().0.get(&definition).cloned()
}

pub fn is_in_device_context(vm: &mut Vm) -> Result<bool> {
    Ok(runtime(vm)?.activated_queues() > 0)
}

pub fn origin_here(vm: &mut Vm) -> Origin {
    let jitted = running(vm);
    Origin {
        name: jitted.as_ref().map(|jitted| jitted.function.definition.name.name.clone()),
        span: vm.span(),
        fastmath: jitted.is_some_and(|jitted| jitted.fastmath),
    }
}

pub fn count_offloaded(vm: &mut Vm, span: Span) {
    vm.state::<Counts>().offloaded.insert(span);
}

/// Says once why the code at `span` runs on the host after all.
pub fn report_refusal(vm: &mut Vm, span: Span, reason: &Diagnostic) {
    if vm.state::<Counts>().refused.insert(span) {
        let mut note = Diagnostic::remark(Code::Fallback, span, "this loop runs on the host, one round after another");
        note =
            if reason.span.is_none() { note.note(&reason.message) } else { note.label(reason.span, &reason.message) };
        note.help.clone_from(&reason.help);
        vm.report(note);
    }
}

pub fn take_counts(vm: &mut Vm, _: &Args) -> Result<Value> {
    let counts = std::mem::take(vm.state::<Counts>());
    Ok(Value::tuple([counts.offloaded.len(), counts.refused.len()]))
}
