//! `dpctl`: the runtime under the names of Intel's Data Parallel Control library, and the bridge between runtime
//! handles and Python values that the other device modules share.

mod context;
mod device;
mod enums;
mod event;
mod memory;
mod platform;
mod queue;
mod selection;
mod stack;

pub use device::{device_argument, device_value};
pub use event::{event_value, events_argument};
pub use memory::{memory_value, usm_bytes};
pub use queue::{queue_argument, queue_value};

use crate::host::{
    Error, Member, Module, NativeClass, Object, Result, Value, Vm, class, classes, constant, submodule, unsupported,
};
use crate::runtime::{Interrupt, Runtime};
use crate::source::Diagnostic;
use crate::syntax::CompareOperator;

pub static DPCTL: Module = Module::new(
    "dpctl",
    "Platforms, devices, queues and events.",
    &[CLASSES, selection::FUNCTIONS, platform::FUNCTIONS, stack::FUNCTIONS],
)
.with_python(&[include_str!("timer.py")]);

static UTILS: Module = Module::new("dpctl.utils", "Helpers for choosing a queue and a kind of USM.", &[])
    .with_python(&[include_str!("placement.py")]);

static DEVICE_CREATION_ERROR: NativeClass =
    NativeClass::exception("dpctl.SyclDeviceCreationError", "No device matches.", &[&classes::VALUE_ERROR]);
static SUB_DEVICE_CREATION_ERROR: NativeClass = NativeClass::exception(
    "dpctl.SyclSubDeviceCreationError",
    "The device cannot be divided so.",
    &[&classes::VALUE_ERROR],
);
static CONTEXT_CREATION_ERROR: NativeClass = NativeClass::exception(
    "dpctl.SyclContextCreationError",
    "These devices form no context.",
    &[&classes::VALUE_ERROR],
);
static QUEUE_CREATION_ERROR: NativeClass =
    NativeClass::exception("dpctl.SyclQueueCreationError", "No such queue can be made.", &[&classes::VALUE_ERROR]);
static KERNEL_SUBMIT_ERROR: NativeClass = NativeClass::exception(
    "dpctl.SyclKernelSubmitError",
    "A kernel could not be submitted.",
    &[&classes::RUNTIME_ERROR],
);

const CLASSES: &[Member] = &[
    class("SyclPlatform", &platform::PLATFORM),
    class("SyclDevice", &device::DEVICE),
    class("SyclContext", &context::CONTEXT),
    class("SyclQueue", &queue::QUEUE),
    class("SyclEvent", &event::EVENT),
    class("backend_type", &enums::BACKEND_TYPE),
    class("device_type", &enums::DEVICE_TYPE),
    class("event_status_type", &enums::EVENT_STATUS_TYPE),
    class("SyclDeviceCreationError", &DEVICE_CREATION_ERROR),
    class("SyclSubDeviceCreationError", &SUB_DEVICE_CREATION_ERROR),
    class("SyclContextCreationError", &CONTEXT_CREATION_ERROR),
    class("SyclQueueCreationError", &QUEUE_CREATION_ERROR),
    class("SyclKernelSubmitError", &KERNEL_SUBMIT_ERROR),
    submodule("memory", &memory::MEMORY),
    submodule("tensor", &super::tensor::TENSOR),
    submodule("utils", &UTILS),
    constant("__version__", "The release of dpctl that ndlab follows.", |_| Ok("0.21.0".into())),
    unsupported("program", "write the kernel in Python, with `numba_dpex.kernel`"),
];

/// The runtime of this run.
pub fn runtime(vm: &mut Vm) -> Result<Runtime> {
    vm.try_state::<Runtime>().cloned().ok_or_else(|| Error::Fatal(Diagnostic::internal("this run has no devices")))
}

/// Passes on what kernels have printed and what the checker has found. It may pause, so a launch before it belongs
/// inside [`Vm::once`].
pub fn relay(vm: &mut Vm) -> Result<()> {
    let runtime = runtime(vm)?;
    runtime.finish_printing()?;
    report_findings(vm, &runtime);
    let output = runtime.take_output();
    if output.is_empty() { Ok(()) } else { vm.print(&output) }
}

fn report_findings(vm: &mut Vm, runtime: &Runtime) {
    runtime.take_diagnostics().into_iter().for_each(|finding| vm.report(finding));
}

impl From<Interrupt> for Error {
    fn from(interrupt: Interrupt) -> Self {
        match interrupt {
            Interrupt::Pending(pending) => pending.into(),
            Interrupt::Error(error) => error.into(),
        }
    }
}

/// `==` for an object that wraps a runtime handle.
fn equality<T: Object + PartialEq>(object: &T, op: CompareOperator, other: &Value) -> Result<Option<Value>> {
    Ok((op == CompareOperator::Equal).then(|| (other.downcast::<T>() == Some(object)).into()))
}

/// A number that equal handles share, for `hash` and for `addressof_ref`.
fn identity(handle: &impl std::hash::Hash) -> Value {
    use std::hash::BuildHasher;
    Value::Int((rustc_hash::FxBuildHasher.hash_one((handle, "handle")) >> 16) as i64)
}
