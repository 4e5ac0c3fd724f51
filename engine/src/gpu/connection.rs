//! An open device, and how its failures become diagnostics.

use std::cell::{Cell, RefCell};
use std::future::Future;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use web_time::Instant;

use super::adapter::IN_BROWSER;
use super::batch::Batch;
use super::buffer::Pool;
use super::transfer_kernels::TransferKernels;
use crate::array::LocalFuture;
use crate::compile::{Profile, STATUS_BYTES};
use crate::device::Record;
use crate::source::{Code, Diagnostic, Result, Span};

/// The uniforms of one batch. Each dispatch takes a slice of it, by a dynamic offset.
pub(super) const UNIFORM_RING_BYTES: usize = 256 << 10;

/// The most that WebGPU allows in a query set.
pub(super) const TIMESTAMPS: u32 = 4096;

/// How long a wait polls before it sleeps. Waking up takes longer than many kernels do.
const SPIN: Duration = Duration::from_millis(20);

pub(super) struct Connection {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub profile: Profile,
    pub uniform_alignment: usize,
    pub uniform_ring: wgpu::Buffer,
    /// Where kernels leave faults and printed text.
    pub status: wgpu::Buffer,
    pub timestamps: Option<Timestamps>,
    pub batch: RefCell<Batch>,
    pub pool: RefCell<Pool>,
    pub transfer_kernels: TransferKernels,
    /// Whether the driver silently ends long loops.
    pub caps_loops: Cell<bool>,
    /// Whether a wait starts by polling. A software device needs the processor itself.
    pub spins: Cell<bool>,
    pub outbox: Rc<RefCell<Vec<Record>>>,
    /// Why nothing on this device can be trusted any more. wgpu's callbacks must be `Send`.
    failure: Arc<OnceLock<Diagnostic>>,
    /// A browser answers later whether a call was valid.
    verdicts: RefCell<Vec<LocalFuture<Option<wgpu::Error>>>>,
    next_id: Cell<u64>,
}

pub(super) struct Timestamps {
    pub queries: wgpu::QuerySet,
    pub resolved: wgpu::Buffer,
}

impl Connection {
    /// An adopted device keeps its owner's callbacks.
    pub fn new(
        (device, queue): (wgpu::Device, wgpu::Queue),
        adopted: bool,
        profile: Profile,
        outbox: Rc<RefCell<Vec<Record>>>,
    ) -> Self {
        use wgpu::BufferUsages as Usage;
        let failure = Arc::new(OnceLock::new());
        if !adopted {
            let (on_loss, on_error) = (Arc::clone(&failure), Arc::clone(&failure));
            device.set_device_lost_callback(move |_, reason| _ = on_loss.set(lost(&reason)));
            device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(describe(&error))));
        }
        let buffer = |label, size, usage| {
            device.create_buffer(&wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false })
        };
        let timestamps = device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| {
            let descriptor =
                wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: TIMESTAMPS };
            let resolved = buffer("times", u64::from(TIMESTAMPS) * 8, Usage::QUERY_RESOLVE | Usage::COPY_SRC);
            Timestamps { queries: device.create_query_set(&descriptor), resolved }
        });
        Self {
            queue,
            profile,
            uniform_alignment: device.limits().min_uniform_buffer_offset_alignment as usize,
            uniform_ring: buffer("uniforms", UNIFORM_RING_BYTES as u64, Usage::UNIFORM | Usage::COPY_DST),
            status: buffer("status", STATUS_BYTES as u64, Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST),
            timestamps,
            batch: RefCell::default(),
            pool: RefCell::default(),
            transfer_kernels: TransferKernels::default(),
            caps_loops: Cell::new(false),
            spins: Cell::new(false),
            outbox,
            failure,
            verdicts: RefCell::default(),
            next_id: Cell::new(0),
            device,
        }
    }

    pub fn next_id(&self) -> u64 {
        self.next_id.replace(self.next_id.get() + 1)
    }

    pub fn health(&self) -> Result<()> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    /// Gives up on this device, and answers with the first reason to.
    pub fn fail(&self, reason: Diagnostic) -> Diagnostic {
        self.failure.get_or_init(|| reason).clone()
    }

    /// Makes wgpu calls, catching their errors. Those that a browser reports late fail the next wait instead.
    pub fn guarded<T>(&self, calls: impl FnOnce() -> T) -> Result<T> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes = [Validation, Internal, OutOfMemory].map(|filter| self.device.push_error_scope(filter));
        let mut result = Ok(calls());
        for scope in scopes.into_iter().rev() {
            let mut verdict = Box::pin(scope.pop());
            match verdict.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(Some(error)) if result.is_ok() => result = Err(describe(&error)),
                Poll::Ready(_) => {}
                Poll::Pending => self.verdicts.borrow_mut().push(verdict),
            }
        }
        result
    }

    /// Asks for the first `bytes` of `staging`, after all that has been submitted.
    pub fn start_mapping(&self, staging: &wgpu::Buffer, bytes: u64) -> Mapping {
        let (sender, receiver) = futures_channel::oneshot::channel();
        if let Err(error) =
            self.guarded(|| staging.map_async(wgpu::MapMode::Read, ..bytes, |done| _ = sender.send(done)))
        {
            self.fail(error);
        }
        Mapping { staging: staging.clone(), bytes, receiver }
    }

    /// Waits for the device, and lends the bytes to `read`.
    pub async fn read_mapped<T>(&self, mapping: Mapping, read: impl FnOnce(&[u8]) -> T) -> Result<T> {
        self.block_until_idle();
        for verdict in self.verdicts.take() {
            if let Some(error) = verdict.await {
                self.fail(describe(&error));
            }
        }
        self.health()?;
        let Mapping { staging, bytes, receiver } = mapping;
        let mapped = receiver.await.is_ok_and(|outcome| outcome.is_ok());
        let view = staging.get_mapped_range(..bytes).ok().filter(|_| mapped);
        let result = read(&view.ok_or_else(|| self.fail(lost("it gave no results")))?);
        staging.unmap();
        Ok(result)
    }

    /// A browser cannot block: there, only awaiting lets the device catch up.
    pub fn block_until_idle(&self) {
        if IN_BROWSER {
            return;
        }
        let (start, is_busy) = (Instant::now(), |status: wgpu::PollStatus| !status.is_queue_empty());
        let wait = || {
            while self.spins.get()
                && start.elapsed() < SPIN
                && self.device.poll(wgpu::PollType::Poll).is_ok_and(is_busy)
            {
                std::hint::spin_loop();
            }
            self.device.poll(wgpu::PollType::wait_indefinitely())
        };
        // wgpu panics if the driver answers a wait with a lost device.
        match catch_unwind(AssertUnwindSafe(wait)) {
            Ok(Ok(_)) => {}
            Ok(Err(error)) => _ = self.fail(lost(&error.to_string())),
            Err(_) => _ = self.fail(lost("")),
        }
    }
}

pub(super) struct Mapping {
    staging: wgpu::Buffer,
    bytes: u64,
    receiver: futures_channel::oneshot::Receiver<std::result::Result<(), wgpu::BufferAsyncError>>,
}

fn lost(reason: &str) -> Diagnostic {
    let error = Diagnostic::error(Code::Device, Span::NONE, "the GPU was lost, and with it the arrays that it held")
        .help("run the program again; if the machine did not sleep or change drivers, try shorter kernels");
    if reason.is_empty() { error } else { error.note(format!("the driver says: {reason}")) }
}

fn describe(error: &wgpu::Error) -> Diagnostic {
    match error {
        wgpu::Error::OutOfMemory { .. } => Diagnostic::error(Code::Limit, Span::NONE, "the GPU is out of memory")
            .help("use smaller arrays, or keep fewer of them alive"),
        wgpu::Error::Validation { description, .. } | wgpu::Error::Internal { description, .. } => {
            Diagnostic::error(Code::Device, Span::NONE, "the GPU's driver refused this work")
                .note(format!("it says: {}", description.trim()))
                .help("run it on the simulator, and please report this with the program's text")
        }
    }
}
