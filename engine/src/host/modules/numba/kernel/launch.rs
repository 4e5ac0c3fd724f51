//! Launches a frozen function.

use std::rc::Rc;

use super::arguments::Described;
use super::{Launched, Log, Purpose, Variants};
use crate::array::MemoryKind;
use crate::device::{Argument, Grid};
use crate::front::python::{Fact, FrozenFunction};
use crate::host::modules::dpctl;
use crate::host::modules::numpy::ArrayObject;
use crate::host::{Error, Result, Value, Vm};
use crate::ir::{Effects, Kernel};
use crate::runtime::{Event, Interrupt, Queue, Submission};
use crate::source::{self, Code, Diagnostic, Span};

/// The work-items of a launch.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub grid: Grid,
    /// Whether the program lists the fastest axis last, as dpex does for kernels that take an item.
    pub reversed: bool,
    pub dynamic_shared_bytes: u32,
}

impl Geometry {
    /// From sizes in the program's order.
    pub fn new(global: &[u64], local: Option<&[u64]>, reversed: bool) -> source::Result<Self> {
        let grid = if reversed {
            let turned = |sizes: &[u64]| sizes.iter().rev().copied().collect::<Vec<_>>();
            Grid::new(&turned(global), local.map(turned).as_deref())?
        } else {
            Grid::new(global, local)?
        };
        Ok(Self { grid, reversed, dynamic_shared_bytes: 0 })
    }

    /// The global and local sizes, in the program's order.
    pub fn sizes(&self) -> (Vec<u64>, Option<Vec<u64>>) {
        let listed = |sizes: [u32; 3]| {
            let sizes = sizes.into_iter().take(self.grid.rank()).map(u64::from);
            if self.reversed { sizes.rev().collect() } else { sizes.collect() }
        };
        (listed(self.grid.global()), self.grid.local().map(listed))
    }

    pub fn fact(&self, fact: Fact, arguments: &[Argument]) -> Option<i64> {
        let global = |axis: usize| self.grid.global().get(axis).copied().map(i64::from);
        let local = |axis: usize| self.grid.local()?.get(axis).copied().map(i64::from);
        match fact {
            Fact::Rank => Some(self.grid.rank() as i64),
            Fact::LocalSize(axis) => local(axis),
            Fact::GroupCount(axis) => global(axis)?.checked_div(local(axis)?),
            Fact::GlobalSize(axis) => global(axis),
            Fact::Extent { parameter, axis } => {
                (*arguments.get(parameter)?.as_array()?.shape().get(axis)?).try_into().ok()
            }
            Fact::Integer { parameter } => match arguments.get(parameter)? {
                Argument::Scalar(value) => value.to_integer()?.try_into().ok(),
                Argument::Array(_) => None,
            },
            Fact::DynamicSharedBytes => Some(self.dynamic_shared_bytes.into()),
        }
    }
}

/// Where a launch runs, and when.
pub struct Placement<'a> {
    pub queue: &'a Queue,
    /// `None` if the program may take the launch as finished when the call returns; else what it waits for.
    pub after: Option<&'a [Event]>,
}

/// One to three sizes, from an integer or a sequence of them. `what` names them in errors, as in "the global size".
pub fn sizes_of(vm: &mut Vm, value: &Value, what: &str) -> Result<Vec<u64>> {
    let refuse = |fault: String| Diagnostic::error(Code::Launch, Span::NONE, format!("{what} {fault}"));
    let size = |vm: &mut Vm, size: &Value| match vm.as_integer(size)? {
        Some(Value::Int(size)) => {
            u64::try_from(size).map_err(|_| refuse(format!("cannot be negative, as {size} is")).into())
        }
        Some(_) => Err(refuse("is out of range".into()).into()),
        None => Err(Error::from(
            refuse(format!("must be made of integers, not {}", size.type_name()))
                .help("`/` gives a float; to round up, write `(n + size - 1) // size` or `math.ceil(n / size)`"),
        )),
    };
    match value.plain() {
        Value::Tuple(items) => items.iter().map(|item| size(vm, item)).collect(),
        Value::List(items) => items.to_vec().iter().map(|item| size(vm, item)).collect(),
        _ => Ok(vec![size(vm, value)?]),
    }
}

/// Gives no event if the run's purpose is only to compile.
pub fn launch(
    vm: &mut Vm,
    function: &FrozenFunction,
    arguments: Described,
    geometry: Geometry,
    placement: Placement,
) -> Result<Option<Event>> {
    let facts = |fact| geometry.fact(fact, &arguments.values);
    let lowered = Variants::select(vm, function, &arguments.types, Some(&facts))?;
    for work in &lowered.shared_work {
        if let [Some(written), Some(read)] = work.arguments.map(|at| arguments.values.get(at)?.as_array())
            && written.may_overlap(read)
        {
            let [written, read] = work.arguments.map(|at| &lowered.kernel.parameters[at].name);
            let message =
                format!("`{written}` and `{read}` share memory, so this line may read what it has overwritten");
            let remark = Diagnostic::remark(Code::Value, work.span, message);
            vm.report(remark.note("NumPy would make a temporary copy").help("pass a copy of one of them"));
        }
    }
    submit(vm, &lowered.kernel, &arguments.values, geometry, placement)
}

pub(super) fn refuse_writes_to_read_only(
    vm: &mut Vm,
    function: &FrozenFunction,
    values: &[Value],
    arguments: &Described,
    geometry: Geometry,
) -> Result<()> {
    for object in values.iter().filter_map(Value::downcast::<ArrayObject>).filter(|object| !object.is_writeable()) {
        let facts = |fact| geometry.fact(fact, &arguments.values);
        let kernel = &Variants::select(vm, function, &arguments.types, Some(&facts))?.kernel;
        let is_it =
            |argument: &Argument| argument.as_array().is_some_and(|array| array.same_elements(&object.borrow()));
        if let Some(position) = arguments.values.iter().position(is_it)
            && Effects::of(kernel).on_argument(kernel, position).writes()
        {
            let message =
                format!("`{}` writes to `{}`, which is read-only", kernel.name, kernel.parameters[position].name);
            return Err(Diagnostic::error(Code::Type, Span::NONE, message)
                .help("pass a `.copy()` of the array")
                .into());
        }
    }
    Ok(())
}

/// Launches IR from any front end, and enters it in the run's log.
pub fn submit(
    vm: &mut Vm,
    kernel: &Rc<Kernel>,
    arguments: &[Argument],
    geometry: Geometry,
    Placement { queue, after }: Placement,
) -> Result<Option<Event>> {
    let (span, number) = (vm.span(), dpctl::runtime(vm)?.launches());
    let log = vm.state::<Log>();
    let launched =
        || Launched { kernel: kernel.clone(), geometry, arguments: arguments.to_vec(), queue: queue.clone() };
    log.has_launched = true;
    match &log.purpose {
        Purpose::Rehearse => return Ok(None),
        Purpose::StopAt(name) if name.as_deref().is_none_or(|name| *name == *kernel.name) => {
            log.keep(launched());
            return Err(Error::Halt);
        }
        Purpose::Inspect => {
            let launched = launched();
            log.note_writes(&launched)?;
            log.keep(launched);
        }
        Purpose::Run | Purpose::StopAt(_) => {}
    }
    // An ordinary NumPy array is copied in and back, which the program waits for.
    let on_host =
        arguments.iter().filter_map(Argument::as_array).any(|array| array.storage().kind() == MemoryKind::Plain);
    let submission = Submission { span, after: after.unwrap_or_default(), blocking: after.is_none() || on_host };
    let submitted = queue.submit_launch(kernel, geometry.grid, arguments, submission);
    if let Err(Interrupt::Error(fault)) = &submitted {
        log.fault.get_or_insert_with(|| fault.clone());
    }
    let event = submitted?;
    log.count(kernel, geometry, queue, number);
    log.written.iter_mut().for_each(|written| written.version = written.storage.version());
    Ok(Some(event))
}
