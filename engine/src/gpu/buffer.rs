//! Device buffers, and the reuse of buffers and bind groups.

use std::any::Any;
use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::adapter::IN_BROWSER;
use super::connection::Connection;
use crate::array::{LocalFuture, Replica, Sink, Storage, describe_bytes};
use crate::device::Refusal;
use crate::source::{Code, Diagnostic, Result, Span};

/// What is kept for reuse, so that a loop's temporary arrays cost no allocation.
const SPARE_BUFFERS: usize = 16;
const SPARE_BYTES: u64 = if IN_BROWSER { 256 << 20 } else { 1 << 30 };
const BIND_GROUPS: usize = 256;

/// A storage buffer, whose size is padded so that its end is aligned for every element type.
#[derive(Clone)]
pub(super) struct Block {
    pub id: u64,
    pub buffer: wgpu::Buffer,
}

/// A block in use. Dropping it returns the block to the pool.
pub(super) struct Lease {
    pub connection: Rc<Connection>,
    pub block: Block,
    /// The embedding application has the buffer too, so it is never reused or destroyed.
    pub exported: Cell<bool>,
}

#[derive(Default)]
pub(super) struct Pool {
    spare: Vec<Block>,
    /// To be destroyed once no unsubmitted command names them: a browser would otherwise wait for its collector.
    pub retired: Vec<wgpu::Buffer>,
    /// By the ids of the pipeline and of the blocks.
    pub bind_groups: FxHashMap<Vec<u64>, wgpu::BindGroup>,
    staging: Vec<wgpu::Buffer>,
}

impl Pool {
    pub fn remember(&mut self, key: Vec<u64>, group: wgpu::BindGroup) {
        if self.bind_groups.len() == BIND_GROUPS {
            self.bind_groups.clear();
        }
        self.bind_groups.insert(key, group);
    }

    /// Lets go of all that is only kept for reuse.
    pub fn release(&mut self) {
        self.bind_groups.clear();
        self.staging.clear();
        self.retired.extend(self.spare.drain(..).map(|block| block.buffer));
    }

    fn give_back(&mut self, block: Block) {
        self.spare.push(block);
        let bytes = |spare: &[Block]| spare.iter().map(|block| block.buffer.size()).sum::<u64>();
        while self.spare.len() > SPARE_BUFFERS || bytes(&self.spare) > SPARE_BYTES {
            let oldest = self.spare.remove(0);
            self.unbind(oldest.id);
            self.retired.push(oldest.buffer);
        }
    }

    fn unbind(&mut self, block: u64) {
        self.bind_groups.retain(|key, _| !key.contains(&block));
    }

    pub fn keep_staging(&mut self, staging: wgpu::Buffer) {
        self.staging.push(staging);
    }
}

impl Connection {
    /// A buffer of at least `bytes`. It holds zeros if `zeroed`, and otherwise anything.
    pub fn lease(self: &Rc<Self>, bytes: u64, zeroed: bool) -> Result<Lease, Refusal> {
        let size = bytes.max(1).next_multiple_of(16);
        if size > self.profile.binding_bytes {
            let (bytes, most) = (describe_bytes(bytes), describe_bytes(self.profile.binding_bytes));
            let message = format!("an array of {bytes} is larger than the {most} that this device gives one array");
            let error = Diagnostic::error(Code::Limit, Span::NONE, message);
            return Err(Refusal::Exceeds(error.help("split it into several arrays, or use a narrower dtype")));
        }
        let spare = {
            let spare = &mut self.pool.borrow_mut().spare;
            spare.iter().rposition(|block| block.buffer.size() == size).map(|index| spare.remove(index))
        };
        let block = match spare {
            Some(block) if zeroed => {
                self.batch.borrow_mut().encoder(self).clear_buffer(&block.buffer, 0, None);
                block
            }
            Some(block) => block,
            None => Block { id: self.next_id(), buffer: self.allocate(size).map_err(Refusal::Exceeds)? },
        };
        Ok(Lease { connection: Rc::clone(self), block, exported: Cell::new(false) })
    }

    fn allocate(&self, size: u64) -> Result<wgpu::Buffer> {
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST;
        self.create_buffer(size, usage).or_else(|_| {
            self.pool.borrow_mut().release();
            self.batch.borrow_mut().submit(self);
            self.block_until_idle();
            self.create_buffer(size, usage).map_err(|error| error.note(format!("it needed {}", describe_bytes(size))))
        })
    }

    /// A buffer that the host can read, of at least `bytes`. Sizes are powers of 16, so few are ever kept.
    pub fn staging(&self, bytes: u64) -> Result<wgpu::Buffer> {
        let size = 1 << bytes.max(4096).next_power_of_two().ilog2().next_multiple_of(4);
        let kept = &mut self.pool.borrow_mut().staging;
        match kept.iter().position(|staging| staging.size() == size) {
            Some(index) => Ok(kept.swap_remove(index)),
            None => self.create_buffer(size, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST),
        }
    }

    fn create_buffer(&self, size: u64, usage: wgpu::BufferUsages) -> Result<wgpu::Buffer> {
        let descriptor = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.guarded(|| self.device.create_buffer(&descriptor))
    }

    /// This device's buffer for `storage`, current or not.
    pub fn lease_of(&self, storage: &Storage) -> Option<Rc<Lease>> {
        let lease = (storage.replica()? as Rc<dyn Any>).downcast::<Lease>().ok()?;
        std::ptr::eq(&*lease.connection, self).then_some(lease)
    }
}

impl Replica for Lease {
    fn download(self: Rc<Self>, bytes: Range<usize>, sink: Sink) -> LocalFuture<Result<()>> {
        Box::pin(async move { self.connection.download(&self.block, bytes, sink).await })
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let Ok(mut pool) = self.connection.pool.try_borrow_mut() else { return };
        if self.exported.get() { pool.unbind(self.block.id) } else { pool.give_back(self.block.clone()) }
    }
}
