//! One adapter as an executor. Its device is opened on first use, and again after it is lost.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::{Rc, Weak};

use super::Options;
use super::adapter::Origin;
use super::batch::Command;
use super::connection::Connection;
use super::dispatch::{Compiled, OwnBuffers};
use super::loop_cap;
use crate::array::{Pending, Residence, Storage};
use crate::compile::{Actual, Profile, STATUS_HEADER_BYTES};
use crate::device::{
    CommandId, DeviceInfo, DeviceMemory, DeviceType, Executor, Launch, Program, Record, Refusal, Report,
};
use crate::ir::{Action, Effects, Kernel, contains};
use crate::source::Result;

pub(super) struct Gpu {
    this: Weak<Gpu>,
    origin: Origin,
    info: DeviceInfo,
    profile: Profile,
    connection: RefCell<Option<Rc<Connection>>>,
    outbox: Rc<RefCell<Vec<Record>>>,
    /// Whether this run has been told that the driver caps loops.
    told_of_cap: Cell<bool>,
}

impl Gpu {
    pub fn executor(origin: Origin, options: Options) -> Option<Rc<dyn Executor>> {
        let (info, profile) = origin.describe(options)?;
        Some(Rc::new_cyclic(|this: &Weak<Gpu>| Self {
            this: this.clone(),
            origin,
            info,
            profile,
            connection: RefCell::default(),
            outbox: Rc::default(),
            told_of_cap: Cell::new(false),
        }))
    }

    fn open_connection(&self) -> Option<Rc<Connection>> {
        self.connection.borrow().clone()
    }

    /// The open device, with room for another command.
    pub fn connect(&self) -> Result<Rc<Connection>, Pending> {
        if let Some(connection) = self.open_connection() {
            let healthy = connection.health().is_ok();
            // A loss must be reported for the work that it cut short before another device takes over.
            if !healthy || connection.batch.borrow().unsettled.is_full() {
                self.finish()?;
            }
            if healthy {
                return Ok(connection);
            }
        }
        let this = self.this.clone();
        Err(Pending::new(move || {
            let gpu = this.upgrade();
            async move { if let Some(gpu) = gpu { gpu.open().await } else { Ok(()) } }
        }))
    }

    async fn open(&self) -> Result<()> {
        let adopted = matches!(self.origin, Origin::Adopted(..));
        match self.open_connection() {
            Some(failed) if adopted => return failed.health(),
            // A browser would keep its memory until the next garbage collection.
            Some(failed) if failed.health().is_err() => failed.device.destroy(),
            _ => {}
        }
        let device = self.origin.open().await?;
        let connection = Rc::new(Connection::new(device, adopted, self.profile, Rc::clone(&self.outbox)));
        connection.spins.set(self.info.device_type != DeviceType::Cpu);
        // This also starts the driver's compiler, which the time of the program's first launch would include.
        connection.caps_loops.set(loop_cap::probe(&connection).await?);
        self.outbox.borrow_mut().retain(|record| matches!(record, Record::Finished(..)));
        connection.health()?;
        self.connection.replace(Some(connection));
        Ok(())
    }
}

impl Executor for Gpu {
    fn info(&self) -> &DeviceInfo {
        &self.info
    }

    fn load(self: Rc<Self>, kernel: &Rc<Kernel>) -> Rc<dyn Program> {
        let effects = Effects::of(kernel);
        Rc::new(GpuProgram {
            gpu: self,
            writes: (0..kernel.parameters.len()).map(|index| effects.on_argument(kernel, index).writes()).collect(),
            prints: contains(&kernel.entry.body, &|action| matches!(action, Action::Print(_))),
            kernel: Rc::clone(kernel),
            state: RefCell::default(),
        })
    }

    fn memory(&self) -> Option<&dyn DeviceMemory> {
        Some(self)
    }

    fn finish(&self) -> Result<(), Pending> {
        let Some(connection) = self.open_connection().filter(|open| !open.batch.borrow().unsettled.is_empty()) else {
            return Ok(());
        };
        Err(Pending::new(move || {
            let connection = Rc::clone(&connection);
            async move { connection.settle().await }
        }))
    }

    fn mark(&self) {
        self.open_connection().inspect(|connection| connection.batch.borrow_mut().end_pass());
    }

    fn forget(&self) {
        self.outbox.borrow_mut().clear();
        self.told_of_cap.set(false);
        let Some(connection) = self.open_connection() else { return };
        connection.pool.borrow_mut().release();
        let mut batch = connection.batch.borrow_mut();
        batch.encoder(&connection).clear_buffer(&connection.status, 0, Some(STATUS_HEADER_BYTES as u64));
        batch.submit(&connection);
        batch.unsettled = Default::default();
    }

    fn collect(&self) -> Vec<Record> {
        self.outbox.take()
    }
}

impl DeviceMemory for Gpu {
    fn holds(&self, storage: &Storage) -> bool {
        matches!(storage.residence(), Residence::Device | Residence::Both)
            && self.open_connection().is_some_and(|open| open.health().is_ok() && open.lease_of(storage).is_some())
    }

    fn write(&self, id: CommandId, target: &Storage, offset: usize, bytes: &[u8]) -> Result<(), Refusal> {
        self.connect()?.write(id, target, offset, bytes)
    }

    fn fill(&self, id: CommandId, target: &Storage, bytes: Range<usize>, value: u8) -> Result<(), Refusal> {
        self.connect()?.fill(id, target, bytes, value)
    }

    fn copy(
        &self,
        id: CommandId,
        target: &Storage,
        offset: usize,
        source: &Storage,
        bytes: Range<usize>,
    ) -> Result<(), Refusal> {
        self.connect()?.copy(id, target, offset, source, bytes)
    }

    fn prefetch(&self, storage: &Storage) -> Result<(), Refusal> {
        self.connect()?.make_current(storage).map(drop)
    }
}

struct GpuProgram {
    gpu: Rc<Gpu>,
    kernel: Rc<Kernel>,
    writes: Vec<bool>,
    prints: bool,
    state: RefCell<Option<ProgramState>>,
}

/// All that dies with a connection.
struct ProgramState {
    connection: Rc<Connection>,
    compiled: Compiled,
    own: OwnBuffers,
}

impl Program for GpuProgram {
    fn launch(&self, launch: &Launch<'_>) -> Result<Option<Report>, Refusal> {
        launch.grid.check_group(&self.gpu.info.limits).map_err(Refusal::Exceeds)?;
        let connection = self.gpu.connect()?;
        let mut state = self.state.borrow_mut();
        state.take_if(|state| !Rc::ptr_eq(&state.connection, &connection));
        let ProgramState { compiled, own, .. } = state.get_or_insert_with(|| {
            let kernel = Rc::clone(&self.kernel);
            let kernel = if connection.caps_loops.get() { loop_cap::with_canaries(&kernel) } else { kernel };
            let compiled = Compiled::new(&connection, kernel);
            ProgramState { connection: Rc::clone(&connection), compiled, own: OwnBuffers::default() }
        });
        let arguments: Vec<Actual> = launch.arguments.iter().map(Actual::from).collect();
        let prepared = compiled.prepare(&connection, launch.grid, &arguments)?;
        let mut blocks = Vec::with_capacity(arguments.len());
        for (argument, parameter) in launch.arguments.iter().zip(&self.kernel.parameters) {
            let block = argument.as_array().map(|array| connection.make_current(array.storage())).transpose();
            blocks.push(block.map_err(|refusal| match refusal {
                Refusal::Exceeds(reason) => Refusal::Exceeds(reason.note(format!("the array is `{}`", parameter.name))),
                other => other,
            })?);
        }

        // A kernel's first launch has a pass of its own, so that its time is known and can apportion shared passes.
        let alone = launch.settings.timed || !prepared.compile_time.is_zero();
        let tag = {
            let mut batch = connection.batch.borrow_mut();
            if alone {
                batch.end_pass();
            }
            batch.unsettled.prints |= self.prints;
            batch.unsettled.push(Command::new(None))
        };
        prepared.encode(&connection, own, &arguments, &blocks, tag)?;
        let mut batch = connection.batch.borrow_mut();
        if alone {
            batch.end_pass();
        }
        let command = &mut batch.unsettled.commands[tag];
        (command.id, command.span, command.compile_time) = (Some(launch.id), launch.span, prepared.compile_time);
        command.launch = Some(prepared.launched);
        if connection.caps_loops.get() && !self.gpu.told_of_cap.replace(true) {
            command.notes.push(loop_cap::note(launch.span));
        }
        for (argument, _) in launch.arguments.iter().zip(&self.writes).filter(|(_, writes)| **writes) {
            argument.as_array().inspect(|array| array.storage().mark_changed_on_device(array.byte_range()));
        }
        Ok(None)
    }
}
