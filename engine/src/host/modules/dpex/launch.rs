//! `kernel[global, local]`, `kernel[NdRange(...)]` and `call_kernel`.

use std::rc::Rc;

use crate::front::python::ArgumentType;
use crate::host::modules::dpctl;
use crate::host::modules::numba::kernel::{
    DISPATCHER, Dispatcher, Geometry, Library, Placement, Role, Variants, array_of, decorate, sizes_of,
};
use crate::host::modules::numba::types::{declared_types, dtype_argument, type_of};
use crate::host::modules::numpy::Shape;
use crate::host::{Args, CallArgs, Error, Member, NativeClass, Object, Result, Value, Vm, class, function, method};
use crate::runtime::{Event, Queue};
use crate::scalar::DType;
use crate::source::{Code, Diagnostic, Span};
use crate::syntax::CompareOperator;

pub static ROWS: &[Member] = &[
    function(
        "call_kernel(kernel_fn, index_space, *kernel_args)",
        "Runs a kernel on a `Range` or an `NdRange`.",
        |vm, args| {
            let (dispatcher, space) = (kernel_argument(vm, args)?, Space::of(vm, &args[1])?);
            space.launch(vm, &dispatcher, args.rest(2), None).map(|_| Value::None)
        },
    ),
    function(
        "call_kernel_async(kernel_fn, index_space, dependent_events, *kernel_args)",
        "Starts a kernel after some events. Gives two events, both of which stand for it.",
        |vm, args| {
            let (dispatcher, space) = (kernel_argument(vm, args)?, Space::of(vm, &args[1])?);
            let event = match space.launch(vm, &dispatcher, args.rest(3), Some(&dpctl::events_argument(&args[2])?))? {
                Some(event) => event,
                None => Event::finished(&dpctl::runtime(vm)?),
            };
            Ok(Value::tuple([event.clone(), event].map(dpctl::event_value)))
        },
    ),
    class("LocalAccessor", &LOCAL_ACCESSOR),
];

/// `kernel_api.call_kernel` takes a plain function, to run as Python. Here that is compiled like any kernel.
fn kernel_argument(vm: &mut Vm, args: &Args) -> Result<Rc<Dispatcher>> {
    let kernel = match &args[0] {
        Value::Function(_) => decorate(vm, &args[0], Library::Dpex, Role::Kernel, false)?,
        other => other.clone(),
    };
    let dispatcher = kernel.downcast_rc::<Dispatcher>().filter(|dispatcher| dispatcher.class().is(&KERNEL));
    dispatcher
        .ok_or_else(|| Error::expected("a dpex kernel", &args[0]).help("put `@numba_dpex.kernel` above the function"))
}

/// The sizes of a launch, in the program's order.
struct Space {
    global: Vec<u64>,
    local: Option<Vec<u64>>,
}

impl Space {
    /// From a `Range`, an `NdRange` or plain sizes.
    fn of(vm: &mut Vm, value: &Value) -> Result<Self> {
        match (vm.find_attribute(value, "global_range")?, vm.find_attribute(value, "local_range")?) {
            (Some(global), Some(local)) => Self::of_pair(vm, &global, &local),
            _ => Self::of_pair(vm, value, &Value::None),
        }
    }

    fn of_pair(vm: &mut Vm, global: &Value, local: &Value) -> Result<Self> {
        let local = if local.is_none() { Vec::new() } else { sizes_of(vm, local, "the local size")? };
        Ok(Self {
            global: sizes_of(vm, global, "the global size")?,
            local: Some(local).filter(|sizes| !sizes.is_empty()),
        })
    }

    fn launch(
        &self,
        vm: &mut Vm,
        dispatcher: &Dispatcher,
        values: &[Value],
        after: Option<&[Event]>,
    ) -> Result<Option<Event>> {
        if self.local.is_none() && values.iter().any(|value| value.downcast::<LocalAccessor>().is_some()) {
            let message = "a `LocalAccessor` belongs to a group, but this launch has no group size";
            return Err(Diagnostic::error(Code::Launch, Span::NONE, message)
                .help("launch on an `NdRange(global, local)`")
                .into());
        }
        let kind = if self.local.is_some() { ArgumentType::NdItem } else { ArgumentType::Item };
        let item = dispatcher.takes_item(values.len()).then_some(kind);
        let geometry = Geometry::new(&self.global, self.local.as_deref(), item.is_some())?;
        let queue = queue_for(vm, values)?;
        dispatcher.launch(vm, values, item, geometry, Placement { queue: &queue, after })
    }
}

/// Inside a device context, its queue. Outside, a launch follows its first array in USM.
pub fn queue_for(vm: &mut Vm, values: &[Value]) -> Result<Queue> {
    let runtime = dpctl::runtime(vm)?;
    let followed = || values.iter().find_map(|value| Queue::owning(array_of(value)?.storage()));
    Ok((runtime.activated_queues() == 0).then(followed).flatten().unwrap_or_else(|| runtime.current_queue()))
}

pub fn configure(vm: &mut Vm, dispatcher: Rc<Dispatcher>, index: &Value) -> Result<Value> {
    let space = match index {
        Value::Tuple(entries) => match &entries[..] {
            [global, local] => Space::of_pair(vm, global, local)?,
            [only] => Space::of(vm, only)?,
            _ => {
                let help = format!("write `{}[(rows, columns), (group_rows, group_columns)](...)`", dispatcher.name());
                let message = "a launch takes a global size and a local size";
                return Err(Diagnostic::error(Code::Launch, Span::NONE, message).help(help).into());
            }
        },
        _ => Space::of(vm, index)?,
    };
    Ok(Value::object(Configured { dispatcher, space }))
}

pub static KERNEL: NativeClass = NativeClass::new(
    "numba_dpex.Kernel",
    "A kernel: launch it with `kernel[global_size, local_size](...)` or `call_kernel`.",
    &[&[SPECIALIZE, ARGUMENT_TYPES]],
)
.extends(&[&DISPATCHER]);

const ARGUMENT_TYPES: Member = method("_get_argtypes(*args)", "", |vm, args| {
    Ok(Value::tuple(args.rest(0).iter().map(|value| type_of(vm, value)).collect::<Result<Vec<_>>>()?))
});

const SPECIALIZE: Member = method(
    "specialize(argtypes, queue=None)",
    "Compiles the kernel. The results are equal for queues that share a context.",
    |vm, args| {
        let dispatcher =
            args.this::<Dispatcher>().or_else(|_| args.this::<Configured>().map(|this| this.dispatcher.clone()))?;
        let types: Vec<_> = declared_types(&args[0])?.iter().map(|declared| declared.argument_type()).collect();
        let (function, queue) = (dispatcher.freeze(vm)?, dpctl::queue_argument(vm, &args[1])?);
        let lowered = Variants::select(vm, &function, &types, None)?;
        Ok(Value::object(Specialization(queue.specialization(&lowered.kernel))))
    },
);

/// A kernel with its sizes, waiting for arguments.
struct Configured {
    dispatcher: Rc<Dispatcher>,
    space: Space,
}

static CONFIGURED: NativeClass = NativeClass::new(
    "numba_dpex.ConfiguredKernel",
    "A kernel that is ready to launch.",
    &[&[SPECIALIZE, ARGUMENT_TYPES]],
);

impl Object for Configured {
    fn class(&self) -> &'static NativeClass {
        &CONFIGURED
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(self: Rc<Self>, vm: &mut Vm, args: CallArgs) -> Result<Value> {
        let values = Dispatcher::positional(&args)?;
        self.space.launch(vm, &self.dispatcher, values, None).map(|_| Value::None)
    }
}

/// Stands for what one context has compiled from a kernel.
struct Specialization(u64);

static SPECIALIZATION: NativeClass = NativeClass::new("numba_dpex.SpecializedKernel", "A compiled kernel.", &[]);

impl Object for Specialization {
    fn class(&self) -> &'static NativeClass {
        &SPECIALIZATION
    }

    fn compare(self: Rc<Self>, _vm: &mut Vm, op: CompareOperator, other: &Value) -> Result<Option<Value>> {
        let other = other.downcast::<Self>().filter(|_| op == CompareOperator::Equal);
        Ok(other.map(|other| (self.0 == other.0).into()))
    }

    fn hash_key(&self) -> Result<Option<Value>> {
        Ok(Some(self.0.into()))
    }
}

pub struct LocalAccessor {
    pub dtype: DType,
    pub shape: Vec<usize>,
}

static LOCAL_ACCESSOR: NativeClass =
    NativeClass::new("numba_dpex.LocalAccessor", "As an argument, an array that each group has of its own.", &[])
        .constructor("LocalAccessor(shape, dtype)", |vm, args| {
            let Shape(shape) = args.get(vm, 0)?;
            if !(1..=3).contains(&shape.len()) {
                return Err(Error::type_error("a LocalAccessor has 1 to 3 dimensions"));
            }
            Ok(Value::object(LocalAccessor { dtype: dtype_argument(vm, &args[1])?, shape }))
        });

impl Object for LocalAccessor {
    fn class(&self) -> &'static NativeClass {
        &LOCAL_ACCESSOR
    }

    fn item(self: Rc<Self>, _vm: &mut Vm, _index: &Value) -> Result<Value> {
        Err(Error::type_error("a LocalAccessor has elements only inside a kernel"))
    }
}
