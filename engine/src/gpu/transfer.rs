//! Uploads, downloads, copies and fills. A device moves only whole 32-bit words, so kernels do the ragged ends.

use std::ops::Range;
use std::rc::Rc;

use web_time::Instant;

use super::batch::Command;
use super::buffer::Block;
use super::connection::Connection;
use crate::array::{Residence, Sink, Storage};
use crate::device::{CommandId, Record, Refusal, Transfer};
use crate::scalar::DType;
use crate::source::Result;

/// The most that is staged at once, so that a transfer needs no second copy of a large array.
const CHUNK_BYTES: usize = 16 << 20;

/// From this size a kernel copies. NVIDIA's copy command reaches only a quarter of the card's bandwidth.
const KERNEL_COPY_BYTES: usize = 1 << 20;

/// The whole words within `bytes`. A range that reaches the end of its storage may spill into the padding.
fn whole_words(bytes: &Range<usize>, storage_len: usize) -> Range<usize> {
    let start = bytes.start.next_multiple_of(4);
    let end = if bytes.end == storage_len { bytes.end.next_multiple_of(4) } else { bytes.end / 4 * 4 };
    if start < end { start..end } else { bytes.end..bytes.end }
}

/// What is left of `bytes` on either side of `words`.
fn ragged_ends(bytes: &Range<usize>, words: &Range<usize>) -> impl Iterator<Item = Range<usize>> + use<> {
    [bytes.start..words.start, words.end..bytes.end].into_iter().filter(|end| !end.is_empty())
}

impl Connection {
    /// The buffer of `storage`, brought up to date.
    pub fn make_current(self: &Rc<Self>, storage: &Storage) -> Result<Block, Refusal> {
        let block = match self.lease_of(storage) {
            Some(lease) => lease.block.clone(),
            None => {
                if storage.residence() == Residence::Device {
                    storage.fetch()?;
                }
                self.attach(storage, storage.needs_clearing())?
            }
        };
        if let Some(stale) = storage.stale_on_device() {
            let (start, words) =
                (Instant::now(), stale.start / 4 * 4..stale.end.next_multiple_of(4).min(storage.len()));
            self.write_words(&block, words.start, &storage.peek()?[words.clone()]);
            storage.mark_uploaded();
            let transfer = Transfer { to_device: true, bytes: words.len() as u64, start, elapsed: start.elapsed() };
            self.outbox.borrow_mut().push(Record::Moved(transfer));
        }
        Ok(block)
    }

    fn attach(self: &Rc<Self>, storage: &Storage, zeroed: bool) -> Result<Block, Refusal> {
        let lease = self.lease(storage.len() as u64, zeroed)?;
        let block = lease.block.clone();
        storage.set_replica(Rc::new(lease));
        Ok(block)
    }

    /// The buffer of a storage in which `bytes` are about to be replaced.
    fn make_writable(self: &Rc<Self>, storage: &Storage, bytes: &Range<usize>) -> Result<Block, Refusal> {
        if bytes.len() < storage.len() {
            return self.make_current(storage);
        }
        self.lease_of(storage).map_or_else(|| self.attach(storage, false), |lease| Ok(lease.block.clone()))
    }

    /// Writes at a word's start, padding the last word with zeros.
    pub fn write_words(&self, block: &Block, offset: usize, bytes: &[u8]) {
        let mut batch = self.batch.borrow_mut();
        // The queue would put this write before commands that are encoded but not submitted.
        if batch.has_encoded() {
            batch.submit(self);
        }
        let write = |at: usize, bytes: &[u8]| {
            if let Err(error) = self.guarded(|| self.queue.write_buffer(&block.buffer, at as u64, bytes)) {
                self.fail(error);
            }
        };
        let (words, tail) = bytes.split_at(bytes.len() / 4 * 4);
        for (index, chunk) in words.chunks(CHUNK_BYTES).enumerate() {
            write(offset + index * CHUNK_BYTES, chunk);
            batch.staged_bytes += chunk.len();
            if batch.staged_bytes >= CHUNK_BYTES {
                batch.staged_bytes = 0;
                self.block_until_idle();
                batch.submit(self);
            }
        }
        if !tail.is_empty() {
            let mut last = [0; 4];
            last[..tail.len()].copy_from_slice(tail);
            write(offset + words.len(), &last);
        }
    }

    /// Runs one command, which is heard of only if it succeeds.
    fn command(&self, id: CommandId, run: impl FnOnce(usize) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let tag = self.batch.borrow_mut().unsettled.push(Command::new(None));
        run(tag)?;
        self.batch.borrow_mut().unsettled.commands[tag].id = Some(id);
        Ok(())
    }

    pub fn write(self: &Rc<Self>, id: CommandId, target: &Storage, offset: usize, bytes: &[u8]) -> Result<(), Refusal> {
        let place = offset..offset + bytes.len();
        let block = self.make_writable(target, &place)?;
        self.command(id, |tag| {
            let start = Instant::now();
            let words = whole_words(&place, target.len());
            self.write_words(&block, words.start, &bytes[words.start - offset..words.end.min(place.end) - offset]);
            for end in ragged_ends(&place, &words) {
                self.write_ragged(tag, &block, end.start, &bytes[end.start - offset..end.end - offset])?;
            }
            self.batch.borrow_mut().unsettled.commands[tag].elapsed = start.elapsed();
            Ok(())
        })?;
        target.mark_changed_on_device(place);
        Ok(())
    }

    fn write_ragged(self: &Rc<Self>, tag: usize, block: &Block, offset: usize, bytes: &[u8]) -> Result<(), Refusal> {
        let carrier = self.lease(bytes.len() as u64, false)?;
        self.write_words(&carrier.block, 0, bytes);
        self.copy_elements(tag, (block, offset), (&carrier.block, 0..bytes.len()), DType::UInt8)
    }

    pub fn fill(
        self: &Rc<Self>,
        id: CommandId,
        target: &Storage,
        bytes: Range<usize>,
        value: u8,
    ) -> Result<(), Refusal> {
        let block = self.make_writable(target, &bytes)?;
        self.command(id, |tag| {
            let words = whole_words(&bytes, target.len());
            match value {
                _ if words.is_empty() => {}
                0 => self.batch.borrow_mut().timed(self, tag, |encoder| {
                    encoder.clear_buffer(&block.buffer, words.start as u64, Some(words.len() as u64));
                }),
                _ => self.fill_words(tag, &block, words.clone(), u32::from_ne_bytes([value; 4]))?,
            }
            ragged_ends(&bytes, &words)
                .try_for_each(|end| self.write_ragged(tag, &block, end.start, &vec![value; end.len()]))
        })?;
        target.mark_changed_on_device(bytes);
        Ok(())
    }

    pub fn copy(
        self: &Rc<Self>,
        id: CommandId,
        target: &Storage,
        offset: usize,
        source: &Storage,
        bytes: Range<usize>,
    ) -> Result<(), Refusal> {
        let place = offset..offset + bytes.len();
        let from = self.make_current(source)?;
        let to = self.make_writable(target, &place)?;
        // No copy may stay within one buffer, so such a one goes by way of another.
        let covering = bytes.start / 4 * 4..bytes.end.next_multiple_of(4);
        let detour = (from.id == to.id).then(|| self.lease(covering.len() as u64, false)).transpose()?;
        self.command(id, |tag| {
            let (mut from, mut start) = (&from, bytes.start);
            if let Some(detour) = &detour {
                self.copy_words(tag, &detour.block, 0, from, covering.clone())?;
                (from, start) = (&detour.block, bytes.start - covering.start);
            }
            let origin = |part: &Range<usize>| start + (part.start - offset)..start + (part.end - offset);
            let words = if start % 4 == offset % 4 { whole_words(&place, target.len()) } else { place.end..place.end };
            if !words.is_empty() {
                self.copy_words(tag, &to, words.start, from, origin(&words))?;
            }
            ragged_ends(&place, &words)
                .try_for_each(|end| self.copy_elements(tag, (&to, end.start), (from, origin(&end)), DType::UInt8))
        })?;
        target.mark_changed_on_device(place);
        Ok(())
    }

    fn copy_words(
        self: &Rc<Self>,
        tag: usize,
        to: &Block,
        offset: usize,
        from: &Block,
        words: Range<usize>,
    ) -> Result<(), Refusal> {
        if words.len() >= KERNEL_COPY_BYTES {
            return self.copy_elements(tag, (to, offset), (from, words), DType::UInt32);
        }
        self.batch.borrow_mut().timed(self, tag, |encoder| {
            encoder.copy_buffer_to_buffer(
                &from.buffer,
                words.start as u64,
                &to.buffer,
                offset as u64,
                words.len() as u64,
            );
        });
        Ok(())
    }

    /// Fails with the fault of an earlier launch, if there is one, rather than give what that launch left.
    pub async fn download(&self, block: &Block, bytes: Range<usize>, mut sink: Sink) -> Result<()> {
        let words = bytes.start / 4 * 4..bytes.end.next_multiple_of(4);
        let mut start = Instant::now();
        for first in words.clone().step_by(CHUNK_BYTES) {
            let size = CHUNK_BYTES.min(words.end - first) as u64;
            // On a lost device, settling says so, and closes the accounts.
            let staging = match self.health() {
                Ok(()) => self.staging(size)?,
                Err(error) => return self.settle().await.and(Err(error)),
            };
            self.batch.borrow_mut().encoder(self).copy_buffer_to_buffer(&block.buffer, first as u64, &staging, 0, size);
            let settlement = self.begin_settling()?;
            let mapping = self.start_mapping(&staging, size);
            if settlement.is_some() {
                self.end_settling(settlement).await?;
                start = Instant::now();
            }
            let wanted = bytes.start.max(first)..bytes.end.min(first + size as usize);
            let deliver =
                |chunk: &[u8]| sink(wanted.start - bytes.start, &chunk[wanted.start - first..wanted.end - first]);
            self.read_mapped(mapping, deliver).await?;
            self.pool.borrow_mut().keep_staging(staging);
        }
        let transfer = Transfer { to_device: false, bytes: bytes.len() as u64, start, elapsed: start.elapsed() };
        self.outbox.borrow_mut().push(Record::Moved(transfer));
        Ok(())
    }
}
