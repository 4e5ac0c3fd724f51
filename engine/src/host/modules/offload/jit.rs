//! `njit` and `dpjit`, which mark a function as one to offload, and the count of what has been offloaded.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::kernels::Origin;
use crate::front::python::Options;
use crate::host::modules::dpctl::runtime;
use crate::host::modules::numba::decorator::{check_options, decorator};
use crate::host::modules::numba::types::signatures_of;
use crate::host::{Args, Function, Result, Value, Vm};
use crate::source::{Code, Diagnostic, Span};

#[derive(Clone)]
pub struct Jitted {
    pub function: Rc<Function>,
    pub fastmath: bool,
}

/// The places in the program that have run as kernels, and those that could not.
#[derive(Default)]
struct Counts {
    offloaded: FxHashSet<Span>,
    refused: FxHashSet<Span>,
}

const OPTIONS: &str = "nopython nogil cache inline forceinline boundscheck error_model debug locals forceobj looplift \
                       no_rewrites pipeline_class use_mlir";

pub fn decorate(vm: &mut Vm, args: &Args) -> Result<Value> {
    check_options(vm, "`jit`", &args[3], OPTIONS);
    if matches!(&args[3], Value::Dict(options) if options.get_str("locals").is_some()) {
        let warning = Diagnostic::warning(Code::Unsupported, Span::NONE, "`locals` changes no variable's type here");
        vm.report(warning.help("cast the values instead, as in `total = np.float32(total + x)`"));
    }
    // Numba's signatures can name more types than kernels have. Such a function takes its arguments as they come.
    let signatures = signatures_of(vm, &args[0]).unwrap_or_default();
    let options = Options { fastmath: vm.truth(&args[2])?, signatures };
    let mark = move |_: &mut Vm, subject: &Value| {
        let Value::Function(function) = subject else { return Ok(subject.clone()) };
        let compiled = function.compile(options.clone());
        compiled.attributes.set_str("py_func", subject.clone());
        Ok(Value::Function(Rc::new(compiled)))
    };
    if matches!(args[0], Value::Function(_)) { mark(vm, &args[0]) } else { Ok(decorator(mark)) }
}

/// The running function, if it is marked.
pub fn running(vm: &Vm) -> Option<Jitted> {
    let function = vm.compiled_function()?;
    Some(Jitted { function: function.clone(), fastmath: function.compiled.as_ref()?.fastmath })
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
