//! One kernel on one open device: from a launch to dispatches in the batch.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use web_time::Instant;

use super::batch::{self, Launched};
use super::buffer::{Block, Lease};
use super::connection::Connection;
use super::pipeline::Pipeline;
use crate::compile::{self, Actual, Compiler, Contents, Plan, Request, Shader};
use crate::device::{Grid, Refusal};
use crate::ir::{Action, Kernel, contains};
use crate::source::Diagnostic;

/// How long one dispatch should take at most. Drivers reset a device that stays busy for about 2 s.
const SLICE_SECONDS: f64 = 0.1;

/// A batch is submitted once it is expected to take this long, so that the device does not wait for the host.
const SUBMISSION_SECONDS: f64 = 0.003;

/// Work-items in a dispatch of a kernel that has not been timed yet.
const FIRST_SLICE_ITEMS: u64 = 1 << 26;
const FIRST_SLICE_ITEMS_WITH_LOOPS: u64 = 1 << 20;

/// Fewer work-items than this leave a device so idle that a slice takes no less time.
const LEAST_SLICE_ITEMS: u64 = 1 << 12;
const MOST_SLICES: u64 = 1024;

/// Work-items that keep the largest GPUs busy.
const BUSY_ITEMS: u64 = 1 << 18;
/// A smaller launch that takes this long also repays a tuned shader, though none of its groups can be spared.
const SLOW_SECONDS: f64 = 0.01;

/// A refusal is kept too, so that the driver is not asked again.
type Attempt = Result<Rc<Pipeline>, Diagnostic>;

/// What has been compiled from one kernel. It holds no handle to its connection, which may own it.
pub(super) struct Compiled {
    name: Rc<str>,
    compiler: Compiler,
    first_slice_items: u64,
    /// The shader is kept so that its address stays its own.
    pipelines: Vec<(Rc<Shader>, Attempt)>,
    pace: Rc<Cell<Option<f64>>>,
}

/// A launch for which only the buffers are missing.
pub(super) struct Prepared {
    pub launched: Launched,
    pub compile_time: Duration,
    pub is_transfer: bool,
    pipelines: Vec<Rc<Pipeline>>,
    load: f64,
}

impl Compiled {
    pub fn new(connection: &Connection, kernel: Rc<Kernel>) -> Self {
        let loops = contains(&kernel.entry.body, &|action| matches!(action, Action::Loop { .. } | Action::For { .. }));
        Self {
            name: Rc::clone(&kernel.name),
            compiler: Compiler::new(kernel, connection.profile),
            first_slice_items: if loops { FIRST_SLICE_ITEMS_WITH_LOOPS } else { FIRST_SLICE_ITEMS },
            pipelines: Vec::new(),
            pace: Rc::default(),
        }
    }

    pub fn prepare(&mut self, connection: &Connection, grid: Grid, arguments: &[Actual]) -> Result<Prepared, Refusal> {
        let (start, work_items) = (Instant::now(), grid.work_items());
        // A power of 4, so that a slightly different pace asks for the same plan.
        let paced = self.pace.get().map(|pace| 1 << (((SLICE_SECONDS / pace) as u64).max(1).ilog2() / 2 * 2));
        let slice_items = paced.unwrap_or(self.first_slice_items).max(LEAST_SLICE_ITEMS).max(work_items / MOST_SLICES);
        let is_slow = self.pace.get().is_some_and(|pace| pace * work_items as f64 > SLOW_SECONDS);
        let busy_items = if is_slow { BUSY_ITEMS.min(work_items).min(slice_items) } else { BUSY_ITEMS };
        let request = Request {
            global: grid.global(),
            local: grid.local_or_divisor(),
            local_is_free: grid.local().is_none(),
            dispatch_items: if slice_items >= work_items { u64::MAX } else { slice_items },
            // A first launch gets the shader that is quicker to make, and one that comes again the faster one.
            merge_down_to: (!self.pipelines.is_empty()).then_some(busy_items),
            arguments,
        };
        let plan = self.compiler.plan(&request).map_err(|refusal| match refusal {
            compile::Refusal::Exceeds(reason) => Refusal::Exceeds(reason),
            compile::Refusal::Failed(error) => Refusal::Failed(error),
        })?;
        let known = self.pipelines.len();
        let pipelines = plan.dispatches.iter().map(|dispatch| self.pipeline(connection, &dispatch.shader, &plan));
        let pipelines = pipelines.collect::<Result<Vec<_>, _>>().map_err(Refusal::Exceeds)?;
        let items = work_items.min(slice_items) as f64;
        Ok(Prepared {
            load: self.pace.get().map_or(items / slice_items as f64, |pace| items * pace / SUBMISSION_SECONDS),
            compile_time: if self.pipelines.len() > known { start.elapsed() } else { Duration::ZERO },
            launched: Launched { plan, work_items, pace: Rc::clone(&self.pace) },
            is_transfer: false,
            pipelines,
        })
    }

    fn pipeline(
        &mut self,
        connection: &Connection,
        shader: &Rc<Shader>,
        plan: &Plan,
    ) -> Result<Rc<Pipeline>, Diagnostic> {
        if let Some((_, pipeline)) = self.pipelines.iter().find(|(known, _)| Rc::ptr_eq(known, shader)) {
            return pipeline.clone();
        }
        let pipeline = connection.create_pipeline(&self.name, shader, &plan.bindings).map(Rc::new);
        self.pipelines.push((Rc::clone(shader), pipeline.clone()));
        pipeline
    }
}

/// A kernel's constant arrays and scratch memory, kept from one launch to the next.
#[derive(Default)]
pub(super) struct OwnBuffers {
    constants: Vec<(Rc<[u8]>, Lease)>,
    /// By pipeline and binding, with the size that was asked for.
    scratch: Vec<((u64, usize), u64, Lease)>,
}

impl OwnBuffers {
    fn constant(&mut self, connection: &Rc<Connection>, bytes: &Rc<[u8]>) -> Result<Block, Refusal> {
        if let Some((_, lease)) = self.constants.iter().find(|(known, _)| Rc::ptr_eq(known, bytes) || known == bytes) {
            return Ok(lease.block.clone());
        }
        let lease = connection.lease(bytes.len() as u64, false)?;
        connection.write_words(&lease.block, 0, bytes);
        let block = lease.block.clone();
        self.constants.push((Rc::clone(bytes), lease));
        Ok(block)
    }

    fn scratch(&mut self, connection: &Rc<Connection>, key: (u64, usize), bytes: u64) -> Result<Block, Refusal> {
        self.scratch.retain(|(known, size, _)| *known != key || *size == bytes);
        if let Some((.., lease)) = self.scratch.iter().find(|(known, ..)| *known == key) {
            return Ok(lease.block.clone());
        }
        let lease = connection.lease(bytes, true)?;
        let block = lease.block.clone();
        self.scratch.push((key, bytes, lease));
        Ok(block)
    }
}

impl Prepared {
    /// Encodes the launch under `tag`. `blocks` has the current buffer of each array argument.
    pub fn encode(
        &self,
        connection: &Rc<Connection>,
        own: &mut OwnBuffers,
        arguments: &[Actual],
        blocks: &[Option<Block>],
        tag: usize,
    ) -> Result<(), Refusal> {
        let plan = &*self.launched.plan;
        let block_of = |argument: usize| {
            blocks
                .get(argument)
                .and_then(Option::as_ref)
                .ok_or_else(|| Diagnostic::internal("a scalar was bound as an array"))
        };
        let mut bound = Vec::with_capacity(plan.bindings.len());
        let mut packs = Vec::new();
        let mut copies = Vec::new();
        for (index, binding) in plan.bindings.iter().enumerate() {
            bound.push(match &binding.contents {
                Contents::Allocation(argument) => Some(block_of(*argument)?.clone()),
                Contents::Constant(bytes) => Some(own.constant(connection, bytes)?),
                Contents::Scratch { bytes } => Some(own.scratch(connection, (self.pipelines[0].id, index), *bytes)?),
                Contents::Status => None,
                Contents::Packed { bytes, pieces } => {
                    let pack = connection.lease(*bytes, false)?;
                    for piece in pieces {
                        let size = arguments[piece.argument].view().map_or(0, |view| view.allocation_bytes);
                        copies.push((
                            block_of(piece.argument)?,
                            pack.block.clone(),
                            piece,
                            size.next_multiple_of(4) as u64,
                        ));
                    }
                    let block = pack.block.clone();
                    packs.push(pack);
                    Some(block)
                }
            });
        }
        let groups = self.pipelines.iter().map(|pipeline| connection.bind_group(pipeline, &bound));
        let groups = groups.collect::<Result<Vec<_>, _>>()?;

        let mut batch = connection.batch.borrow_mut();
        for (block, pack, piece, size) in &copies {
            batch.encoder(connection).copy_buffer_to_buffer(&block.buffer, 0, &pack.buffer, piece.offset, *size);
        }
        for ((dispatch, pipeline), bind_group) in plan.dispatches.iter().zip(&self.pipelines).zip(&groups) {
            let uniform_offset = batch.place_uniforms(connection, dispatch.shader.uniform_bytes().max(16));
            plan.uniforms(dispatch, arguments, tag as u32, &mut batch.uniforms);
            let (pipeline_id, pipeline, groups, load) = (pipeline.id, &pipeline.raw, dispatch.groups, self.load);
            let is_transfer = self.is_transfer;
            batch.dispatch(
                connection,
                batch::Dispatch { tag, pipeline, pipeline_id, bind_group, uniform_offset, groups, load, is_transfer },
            );
        }
        for (block, pack, piece, size) in copies.iter().filter(|(_, _, piece, _)| piece.written) {
            batch.encoder(connection).copy_buffer_to_buffer(&pack.buffer, piece.offset, &block.buffer, 0, *size);
        }
        Ok(())
    }
}
