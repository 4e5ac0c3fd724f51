//! Copies and fills, at any offset and count. Each is done on the side where its target lives.

use std::ops::Range;
use std::rc::Rc;

use web_time::Instant;

use super::allocation::{Allocation, Download};
use super::hazard::{Manner, Region, Touch};
use super::journal::Work;
use super::queue::Issued;
use super::{Event, Interrupt, Queue, Submission};
use crate::array::seal::Seal;
use crate::array::{ByteSet, MemoryKind, Pending, Residence, Storage};
use crate::device::{DeviceMemory, Refusal, Report};
use crate::source::{Code, Diagnostic, Result, Span};

impl Queue {
    /// Sets each of `bytes` to `value`.
    pub(crate) fn submit_fill(
        &self,
        target: &Storage,
        bytes: Range<usize>,
        value: u8,
        submission: Submission<'_>,
    ) -> Result<Event, Interrupt> {
        check_range(target, bytes.start, bytes.len(), submission.span)?;
        let issue = self.issue(submission);
        let on_device = self.on_device(target, bytes.len(), submission.span, |memory| {
            let suits = target.kind() == MemoryKind::Device || memory.holds(target);
            suits.then(|| memory.fill(issue.id, target, bytes.clone(), value))
        })?;
        let report = (!on_device).then(|| {
            let start = Instant::now();
            self.overwrite_on_host(target, bytes.clone(), |place| place.fill(value))?;
            Ok::<_, Interrupt>(Report { elapsed: start.elapsed(), ..Report::default() })
        });
        let (root, work, count, report) = (self.root(), Some(Work::Fill), bytes.len() as u64, report.transpose()?);
        let touches = vec![Touch { storage: target, region: Region::Range(bytes), manner: Manner::Write }];
        Ok(self.record(issue, Issued { root, work, bytes: count, prints: false, report, touches }))
    }

    /// Copies `bytes` of `source` to `offset` in `target`. The two may overlap, and may be of any kind.
    pub(crate) fn submit_copy(
        &self,
        target: &Storage,
        offset: usize,
        source: &Storage,
        bytes: Range<usize>,
        submission: Submission<'_>,
    ) -> Result<Event, Interrupt> {
        check_range(source, bytes.start, bytes.len(), submission.span)?;
        check_range(target, offset, bytes.len(), submission.span)?;
        Seal::follow_copy(source, target).map_err(|error| error.at(submission.span))?;
        let place = offset..offset + bytes.len();
        let stays_blank = [source, target].iter().all(|storage| storage.written().is_none());
        // Ordinary host memory is never left half written.
        let blocking = submission.blocking || target.kind() == MemoryKind::Plain;
        let issue = self.issue(Submission { blocking, ..submission });
        let on_device = self.on_device(target, bytes.len(), submission.span, |memory| {
            let stays = source.residence() == Residence::Device && target.kind() == MemoryKind::Shared;
            let partial = target.residence() == Residence::Device && bytes.len() < target.len();
            (target.kind() == MemoryKind::Device || stays || partial).then(|| {
                if memory.holds(source) || source.same_allocation(target) {
                    return memory.copy(issue.id, target, offset, source, bytes.clone());
                }
                memory.write(issue.id, target, offset, &source.peek()?[bytes.clone()])
            })
        })?;
        let work = match (source.kind() == MemoryKind::Device, target.kind() == MemoryKind::Device) {
            (false, true) => Work::ToDevice,
            (true, false) => Work::ToHost,
            (false, false) | (true, true) => Work::Copy,
        };
        let (mut report, mut drawn) = (None, false);
        if !on_device {
            let start = Instant::now();
            drawn = self.copy_on_host(target, place.clone(), source, bytes.clone())?;
            report = Some(Report { elapsed: start.elapsed(), ..Report::default() });
        }
        if stays_blank {
            *target.written() = ByteSet::none(target.len());
        }
        let count = bytes.len() as u64;
        let touches = vec![
            Touch { storage: source, region: Region::Range(bytes), manner: Manner::Read },
            Touch { storage: target, region: Region::Range(place), manner: Manner::Write },
        ];
        let bytes = if drawn { 0 } else { count };
        Ok(self.record(issue, Issued { root: self.root(), work: Some(work), bytes, prints: false, report, touches }))
    }

    /// A copy of `storage` as it is after the commands so far, made where its bytes are. The timeline does not show it.
    pub(crate) fn snapshot(&self, storage: &Storage) -> Result<Storage, Interrupt> {
        let on_device = storage.residence() == Residence::Device && !storage.is_empty();
        let Some(memory) =
            self.system.executors[self.root()].memory().filter(|memory| on_device && memory.holds(storage))
        else {
            return Ok(storage.duplicate()?);
        };
        let copy = Storage::zeroed(storage.len(), MemoryKind::Device)?;
        let id = self.issue(Submission::blocking(Span::NONE)).id;
        memory
            .copy(id, &copy, 0, storage, 0..storage.len())
            .map_err(|refusal| Interrupt::of_refusal(refusal, Span::NONE))?;
        Ok(copy)
    }

    /// Gives new `storage` its buffer, so that a timed launch is not charged for that. If it is too large, its first use
    /// says so, and by name.
    pub(crate) fn reserve(&self, storage: &Storage, span: Span) -> Result<(), Interrupt> {
        let fits = |outcome: &Result<(), Refusal>| !matches!(outcome, Err(Refusal::Exceeds(_)));
        self.on_device(storage, storage.len(), span, |memory| Some(memory.prefetch(storage)).filter(fits)).map(drop)
    }

    /// Brings `storage` to the device ahead of its use.
    pub(crate) fn prefetch(&self, storage: &Storage, span: Span) -> Result<(), Interrupt> {
        self.on_device(storage, storage.len(), span, |memory| Some(memory.prefetch(storage)))?;
        if self.device().info().is_simulated()
            && let Some(allocation) = Allocation::of_or_new(&self.system, storage)
        {
            allocation.simulate_use(self.root(), self.id(), false);
        }
        Ok(())
    }

    /// Gives a command to the device's memory, and says whether it was taken. An array that is too large for the
    /// default device stays on the host, where the simulator will use it.
    fn on_device(
        &self,
        target: &Storage,
        count: usize,
        span: Span,
        command: impl FnOnce(&dyn DeviceMemory) -> Option<Result<(), Refusal>>,
    ) -> Result<bool, Interrupt> {
        let memory = self.system.executors[self.root()].memory().filter(|_| count > 0 && !target.is_empty());
        match memory.and_then(command) {
            None => Ok(false),
            Some(Ok(())) => Ok(true),
            Some(Err(Refusal::Exceeds(_))) if !self.is_named() => Ok(false),
            Some(Err(refusal)) => Err(Interrupt::of_refusal(refusal, span)),
        }
    }

    /// Says whether the bytes came straight from a device, which then has drawn the transfer itself.
    fn copy_on_host(
        &self,
        target: &Storage,
        place: Range<usize>,
        source: &Storage,
        bytes: Range<usize>,
    ) -> Result<bool, Interrupt> {
        if bytes.is_empty() {
            return Ok(false);
        }
        if target.same_allocation(source) {
            target.overwrite(place.clone())?.copy_within(bytes, place.start);
            return Ok(false);
        }
        if place.len() < target.len() {
            target.fetch()?;
        }
        let Some(downloaded) = self.download(source, bytes.clone())? else {
            Allocation::of(source).inspect(|allocation| allocation.simulate_host_access(false));
            let contents = source.peek()?;
            self.overwrite_on_host(target, place, |place| place.copy_from_slice(&contents[bytes]))?;
            return Ok(false);
        };
        if !target.take_contents(&downloaded) {
            let contents = downloaded.peek()?;
            self.overwrite_on_host(target, place, |place| place.copy_from_slice(&contents))?;
        }
        Ok(true)
    }

    /// Reads part of a storage that only a device has, without leaving a second copy on the host. A storage that is
    /// asked for twice with no change in between is fetched whole instead, as a loop over its elements needs.
    fn download(&self, source: &Storage, bytes: Range<usize>) -> Result<Option<Storage>, Pending> {
        let (Residence::Device, Some(replica), Some(allocation)) =
            (source.residence(), source.replica(), Allocation::of_or_new(&self.system, source))
        else {
            return Ok(None);
        };
        if let Some(download) =
            allocation.download.borrow_mut().as_mut().filter(|last| last.version == source.version())
        {
            return Ok(download.contents.take().filter(|_| download.bytes == bytes));
        }
        let source = source.clone();
        Err(Pending::new(move || {
            let (source, replica, bytes) = (source.clone(), Rc::clone(&replica), bytes.clone());
            async move {
                let (version, contents) = (source.version(), Storage::download_part(replica, bytes.clone()).await?);
                if let Some(allocation) = Allocation::of(&source) {
                    allocation.download.replace(Some(Download { version, bytes, contents: Some(contents) }));
                }
                Ok(())
            }
        }))
    }

    fn overwrite_on_host(
        &self,
        target: &Storage,
        place: Range<usize>,
        write: impl FnOnce(&mut [u8]),
    ) -> Result<(), Interrupt> {
        if place.len() == target.len() {
            target.discard_device_contents()?;
        }
        write(&mut target.overwrite(place.clone())?[place]);
        Allocation::of(target).inspect(|allocation| allocation.forget_simulated_copy());
        Ok(())
    }
}

fn check_range(storage: &Storage, offset: usize, count: usize, span: Span) -> Result<()> {
    if offset.checked_add(count).is_none_or(|end| end > storage.len()) {
        let message =
            format!("{count} bytes at offset {offset} do not fit in an allocation of {} bytes", storage.len());
        return Err(Diagnostic::error(Code::OutOfBounds, span, message));
    }
    Ok(())
}
