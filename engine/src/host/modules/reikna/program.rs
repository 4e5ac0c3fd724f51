//! Compiled C programs, and launching their kernels.

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexMap;

use super::DeviceArray;
use super::arguments::bind;
use super::template::{Source, refused};
use crate::array::Array;
use crate::device::Grid;
use crate::front::c::{Program, Signature, Text};
use crate::host::modules::dpctl;
use crate::host::modules::numba::kernel::{Geometry, Log, Placement, Purpose, sizes_of, submit};
use crate::host::{CallArgs, Error, Member, NativeClass, Object, Result, Value, Vm, function, method, property};
use crate::runtime::{Device, Queue, QueueProperties};
use crate::source::{self, Code, Diagnostic, Span, limits};

pub const ROWS: &[Member] = &[
    function("compile(thread, source, fast_math, is_listed)", "", |vm, args| {
        let source = args[1].downcast::<Source>().ok_or_else(|| Error::expected("C source", &args[1]))?;
        let (fast_math, is_listed) = (vm.truth(&args[2])?, vm.truth(&args[3])?);
        let queue = vm.attribute(&args[0], "_queue").and_then(|queue| dpctl::queue_argument(vm, &queue))?;
        let program = Library::compile(vm, &source.0, fast_math).map_err(|error| refused(vm, error))?;
        let kernels = Kernel::all(&program, &queue, &args[0]);
        if is_listed {
            vm.state::<Library>().list(&kernels);
        }
        Ok(Value::dict(kernels.into_iter().map(|kernel| (kernel.signature.name.clone(), kernel.into()))))
    }),
    function("group_size(global_size)", "", |vm, args| {
        let global = sizes_of(vm, &args[0], "the global size")?;
        Ok(Value::tuple(Grid::new(&global, None)?.local_or_divisor().into_iter().take(global.len())))
    }),
];

/// The C of one run.
#[derive(Default)]
pub struct Library {
    programs: IndexMap<(Text, bool), Rc<Program>>,
    /// Those that a form can launch. A kernel that is compiled again takes the place of the old one.
    pub kernels: IndexMap<Rc<str>, Rc<Kernel>>,
}

impl Library {
    pub fn programs(&self) -> impl Iterator<Item = &Rc<Program>> {
        self.programs.values()
    }

    /// The same text gives the same program, whose kernels the devices have compiled already.
    fn compile(vm: &mut Vm, text: &Text, fast_math: bool) -> source::Result<Rc<Program>> {
        let key = (text.clone(), fast_math);
        if let Some(program) = vm.state::<Self>().programs.get(&key) {
            return Ok(program.clone());
        }
        let program = Rc::new(Program::compile(text, fast_math)?);
        program.remarks.warnings.iter().for_each(|warning| vm.report(warning.clone().at(vm.span())));
        let programs = &mut vm.state::<Self>().programs;
        if programs.len() == limits::CACHED_C_PROGRAMS {
            programs.shift_remove_index(0);
        }
        programs.insert(key, program.clone());
        Ok(program)
    }

    fn list(&mut self, kernels: &[Rc<Kernel>]) {
        self.kernels.extend(kernels.iter().map(|kernel| (kernel.signature.name.clone(), kernel.clone())));
    }
}

/// Compiles a document that is all C. Its kernels are launched from a form.
pub fn load_document(vm: &mut Vm, text: &str, device: &Device) -> source::Result<()> {
    let program = Library::compile(vm, &Text::document(text), false)?;
    if program.kernels.is_empty() {
        vm.report(
            Diagnostic::remark(Code::Launch, Span::NONE, "this file has no kernel")
                .help("start one with `__kernel void`"),
        );
    }
    let queue = Queue::with_properties(device, QueueProperties { in_order: true, ..QueueProperties::default() });
    vm.state::<Library>().list(&Kernel::all(&program, &queue, &Value::None));
    Ok(())
}

pub struct Kernel {
    pub signature: Signature,
    /// `None` in a C document, whose form passes host arrays and plain numbers.
    pub thread: Value,
    pub last_launch: RefCell<Option<(Vec<Value>, Geometry)>>,
    program: Rc<Program>,
    queue: Queue,
    prepared: RefCell<Option<Geometry>>,
}

impl Kernel {
    fn all(program: &Rc<Program>, queue: &Queue, thread: &Value) -> Vec<Rc<Kernel>> {
        let kernel = |signature: &Signature| Kernel {
            signature: signature.clone(),
            thread: thread.clone(),
            last_launch: RefCell::default(),
            program: program.clone(),
            queue: queue.clone(),
            prepared: RefCell::default(),
        };
        program.kernels.iter().map(kernel).map(Rc::new).collect()
    }

    /// An array that is on this kernel's device already, as the kernel takes it.
    pub fn on_device(&self, array: Array) -> Value {
        Value::object(DeviceArray::new(array, &self.thread, self.queue.clone()))
    }

    fn geometry(&self, vm: &mut Vm, [global, local, local_mem]: [&Value; 3]) -> Result<Geometry> {
        if global.is_none() {
            return Err(Error::type_error(format!(
                "`{}` needs to know how many work-items to launch",
                self.signature.name
            ))
            .help("add `global_size=...` to the call"));
        }
        let global = sizes_of(vm, global, "the global size")?;
        let local = (!local.is_none()).then(|| sizes_of(vm, local, "the local size")).transpose()?;
        let local = self.group_size(vm, local, global.len());
        let dynamic_shared_bytes =
            u32::try_from(vm.int(local_mem)?).map_err(|_| Error::value_error("`local_mem` is a number of bytes"))?;
        Ok(Geometry { dynamic_shared_bytes, ..Geometry::new(&global, local.as_deref(), false)? })
    }

    /// The size that was given, or else the one that the kernel requires.
    fn group_size(&self, vm: &mut Vm, given: Option<Vec<u64>>, rank: usize) -> Option<Vec<u64>> {
        let Signature { name, required_group: required, .. } = &self.signature;
        if required.is_empty() {
            return given;
        }
        let along = |sizes: &[u64], axis: usize| sizes.get(axis).copied().unwrap_or(1);
        let sizes = given.unwrap_or_else(|| (0..rank).map(|axis| along(required, axis)).collect());
        if (0..3).any(|axis| along(&sizes, axis) != along(required, axis)) {
            let message = format!("`{name}` requires groups of {required:?}, but this launch has {sizes:?}");
            let warning = Diagnostic::warning(Code::Launch, vm.span(), message);
            vm.report(warning.help("OpenCL refuses such a launch: give the sizes of its `reqd_work_group_size`"));
        }
        Some(sizes)
    }

    fn launch(&self, vm: &mut Vm, values: &[Value], geometry: Geometry) -> Result<Value> {
        let (arguments, facts) = bind(vm, self, values, geometry)?;
        let kernel = self.program.kernel(&self.signature, &facts).map_err(|error| refused(vm, error))?;
        let event = vm.once(|vm| {
            let event = submit(vm, &kernel, &arguments, geometry, Placement { queue: &self.queue, after: None })?;
            Ok(event.map(dpctl::event_value).into())
        })?;
        if vm.state::<Log>().purpose == Purpose::Inspect {
            self.last_launch.replace(Some((values.to_vec(), geometry)));
        }
        Ok(event)
    }
}

static KERNEL: NativeClass = NativeClass::new(
    "reikna.cluda.api.Kernel",
    "A kernel. Call it with its arguments, `global_size` and perhaps `local_size`.",
    &[&[
        property("max_work_group_size", "The most work-items in a group.", |vm, args| {
            let device = dpctl::device_value(args.this::<Kernel>()?.queue.device().clone());
            vm.attribute(&device, "max_work_group_size")
        }),
        method(
            "prepare(global_size, local_size=None, local_mem=0)",
            "Fixes the sizes for `prepared_call`.",
            |vm, args| {
                let this: Rc<Kernel> = args.this()?;
                this.prepared.replace(Some(this.geometry(vm, [&args[0], &args[1], &args[2]])?));
                Ok(Value::None)
            },
        ),
        method("prepared_call(*args)", "Launches it with the sizes that `prepare` was given.", |vm, args| {
            let this: Rc<Kernel> = args.this()?;
            let geometry = this.prepared.borrow().ok_or_else(|| Error::value_error("call `prepare` first"))?;
            this.launch(vm, args.rest(0), geometry)
        }),
    ]],
);

impl Object for Kernel {
    fn class(&self) -> &'static NativeClass {
        &KERNEL
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(self: Rc<Self>, vm: &mut Vm, args: CallArgs) -> Result<Value> {
        let args = args.bind(vm, "kernel(*args, global_size=None, local_size=None, local_mem=0)")?;
        let geometry = self.geometry(vm, [&args[1], &args[2], &args[3]])?;
        self.launch(vm, args.rest(0), geometry)
    }
}
