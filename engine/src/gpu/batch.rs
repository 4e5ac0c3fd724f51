//! Commands that have been encoded but not submitted, and those that have been submitted but not read back.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use web_time::Instant;

use super::connection::{Connection, TIMESTAMPS, UNIFORM_RING_BYTES};
use crate::compile::Plan;
use crate::device::CommandId;
use crate::source::{Diagnostic, Span};

/// Submitting this often lets the device work while the host encodes.
const DISPATCHES_PER_SUBMISSION: usize = 256;

/// Each of these is twice as long as the one before.
const SHORT_SUBMISSIONS: u32 = 5;

/// Past this many, the host waits, so that a program that never does holds bounded memory.
const UNSETTLED_COMMANDS: usize = 1 << 14;

#[derive(Default)]
pub(super) struct Batch {
    /// Declared before the encoder, since it must end first.
    pass: Option<Pass>,
    encoder: Option<wgpu::CommandEncoder>,
    pub uniforms: Vec<u32>,
    /// Bytes written since the host last waited for a write. wgpu holds a copy of each until its submission has ended.
    pub staged_bytes: usize,
    dispatches: usize,
    /// The share of a submission's time that its dispatches are expected to take.
    load: f64,
    pub unsettled: Unsettled,
}

struct Pass {
    raw: wgpu::ComputePass<'static>,
    pipeline: Option<u64>,
    /// The pipeline and groups of the fills or copies that it holds, if it holds those.
    transfer: Option<(u64, [u32; 3])>,
    /// Its place among the stretches.
    stretch: usize,
}

/// All that the next read-back must account for.
#[derive(Default)]
pub(super) struct Unsettled {
    /// A command's position here is its tag in the status buffer.
    pub commands: Vec<Command>,
    pub stretches: Vec<Stretch>,
    pub prints: bool,
    pub first_submission: Option<Instant>,
    submissions: u32,
}

pub(super) struct Command {
    /// `None` if nobody wants to hear of it.
    pub id: Option<CommandId>,
    pub span: Span,
    pub launch: Option<Launched>,
    /// Time that it cost on the host's side.
    pub elapsed: Duration,
    pub compile_time: Duration,
    pub notes: Vec<Diagnostic>,
}

pub(super) struct Launched {
    pub plan: Rc<Plan>,
    pub work_items: u64,
    /// The kernel's measured seconds for each work-item.
    pub pace: Rc<Cell<Option<f64>>>,
}

/// Consecutive work that is timed as a whole. Stretch `k` has timestamps `2k` and `2k + 1`, while they last.
#[derive(Default)]
pub(super) struct Stretch {
    pub tags: Vec<usize>,
}

impl Command {
    pub fn new(id: Option<CommandId>) -> Self {
        let (elapsed, compile_time) = (Duration::ZERO, Duration::ZERO);
        Self { id, span: Span::NONE, launch: None, elapsed, compile_time, notes: Vec::new() }
    }
}

impl Unsettled {
    pub fn is_empty(&self) -> bool {
        self.commands.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.commands.len() >= UNSETTLED_COMMANDS || self.stretches.len() >= TIMESTAMPS as usize / 4
    }

    /// After a read-back the device is idle, so the first submissions are short.
    fn load_to_submit(&self) -> f64 {
        f64::from(1 << self.submissions.min(SHORT_SUBMISSIONS)) / f64::from(1 << SHORT_SUBMISSIONS)
    }

    /// Enters a command, and gives its tag.
    pub fn push(&mut self, command: Command) -> usize {
        self.commands.push(command);
        self.commands.len() - 1
    }
}

/// One dispatch, whose uniforms are already in the batch.
pub(super) struct Dispatch<'a> {
    pub tag: usize,
    pub pipeline: &'a wgpu::ComputePipeline,
    pub pipeline_id: u64,
    pub bind_group: &'a wgpu::BindGroup,
    pub uniform_offset: u32,
    pub groups: [u32; 3],
    pub load: f64,
    pub is_transfer: bool,
}

impl Batch {
    /// The encoder, outside any pass.
    pub fn encoder(&mut self, connection: &Connection) -> &mut wgpu::CommandEncoder {
        self.end_pass();
        self.encoder.get_or_insert_with(|| connection.device.create_command_encoder(&Default::default()))
    }

    pub fn end_pass(&mut self) {
        self.pass = None;
    }

    /// Pads the uniforms so that `bytes` more can follow, and gives their offset.
    pub fn place_uniforms(&mut self, connection: &Connection, bytes: usize) -> u32 {
        if (self.uniforms.len() * 4).next_multiple_of(connection.uniform_alignment) + bytes > UNIFORM_RING_BYTES {
            self.submit(connection);
        }
        let offset = (self.uniforms.len() * 4).next_multiple_of(connection.uniform_alignment);
        self.uniforms.resize(offset / 4, 0);
        offset as u32
    }

    pub fn dispatch(&mut self, connection: &Connection, dispatch: Dispatch<'_>) {
        // A pass is timed as a whole, so only equal transfers share one.
        let transfer = dispatch.is_transfer.then_some((dispatch.pipeline_id, dispatch.groups));
        let mut pass = self.pass.take().filter(|pass| pass.transfer == transfer).unwrap_or_else(|| {
            let stretch = self.begin_stretch();
            Pass { raw: self.begin_pass(connection, stretch, [true, true]), pipeline: None, transfer, stretch }
        });
        if pass.pipeline.replace(dispatch.pipeline_id) != Some(dispatch.pipeline_id) {
            pass.raw.set_pipeline(dispatch.pipeline);
        }
        pass.raw.set_bind_group(0, dispatch.bind_group, &[dispatch.uniform_offset]);
        let [x, y, z] = dispatch.groups;
        pass.raw.dispatch_workgroups(x, y, z);
        let tags = &mut self.unsettled.stretches[pass.stretch].tags;
        if tags.last() != Some(&dispatch.tag) {
            tags.push(dispatch.tag);
        }
        self.pass = Some(pass);
        self.dispatches += 1;
        self.load += dispatch.load;
        if self.dispatches >= DISPATCHES_PER_SUBMISSION || self.load >= self.unsettled.load_to_submit() {
            self.submit(connection);
        }
    }

    /// Encodes copies or clears, and charges their time to `tag`. Only passes can write timestamps everywhere.
    pub fn timed(&mut self, connection: &Connection, tag: usize, encode: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let stretch = self.begin_stretch();
        self.unsettled.stretches[stretch].tags.push(tag);
        drop(self.begin_pass(connection, stretch, [true, false]));
        encode(self.encoder(connection));
        drop(self.begin_pass(connection, stretch, [false, true]));
    }

    fn begin_stretch(&mut self) -> usize {
        self.unsettled.stretches.push(Stretch::default());
        self.unsettled.stretches.len() - 1
    }

    fn begin_pass(
        &mut self,
        connection: &Connection,
        stretch: usize,
        [opens, closes]: [bool; 2],
    ) -> wgpu::ComputePass<'static> {
        let first = 2 * stretch as u32;
        let timestamps = connection.timestamps.as_ref().filter(|_| first < TIMESTAMPS);
        let timestamp_writes = timestamps.map(|timestamps| wgpu::ComputePassTimestampWrites {
            query_set: &timestamps.queries,
            beginning_of_pass_write_index: opens.then_some(first),
            end_of_pass_write_index: closes.then_some(first + 1),
        });
        let descriptor = wgpu::ComputePassDescriptor { label: None, timestamp_writes };
        self.encoder(connection).begin_compute_pass(&descriptor).forget_lifetime()
    }

    pub fn has_encoded(&self) -> bool {
        self.encoder.is_some()
    }

    /// Hands the device all that has been encoded or written. One invalid command discards the lot, so an error here
    /// is the end of the connection.
    pub fn submit(&mut self, connection: &Connection) {
        self.end_pass();
        let encoder = self.encoder.take();
        let submitted = connection.guarded(|| {
            // The queue orders this write after earlier submissions, so every batch may start at offset 0.
            if !self.uniforms.is_empty() {
                connection.queue.write_buffer(&connection.uniform_ring, 0, bytemuck::cast_slice(&self.uniforms));
            }
            connection.queue.submit(encoder.map(wgpu::CommandEncoder::finish));
        });
        if let Err(error) = submitted {
            connection.fail(error);
        }
        self.uniforms.clear();
        (self.dispatches, self.load) = (0, 0.0);
        if !self.unsettled.is_empty() {
            self.unsettled.first_submission.get_or_insert_with(Instant::now);
            self.unsettled.submissions += 1;
        }
        connection.pool.borrow_mut().retired.drain(..).for_each(|buffer| buffer.destroy());
    }
}
