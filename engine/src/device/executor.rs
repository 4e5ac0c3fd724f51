//! The traits that an executor implements.

use std::any::Any;
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use web_time::Instant;

use super::{CommandId, DeviceInfo, Launch, Report};
use crate::array::{Pending, Storage};
use crate::ir::Kernel;
use crate::source::Diagnostic;

/// Why a command did not start. It has had no effect that the program can see.
#[derive(Debug)]
pub(crate) enum Refusal {
    /// Wait, then ask again.
    Pending(Pending),
    /// It is beyond this device, though another might manage.
    Exceeds(Diagnostic),
    Failed(Diagnostic),
}

impl From<Pending> for Refusal {
    fn from(pending: Pending) -> Self {
        Self::Pending(pending)
    }
}

impl From<Diagnostic> for Refusal {
    fn from(error: Diagnostic) -> Self {
        Self::Failed(error)
    }
}

/// One device. Commands take effect in the order in which they are given.
///
/// An executor that works on a storage's host bytes and finishes at once needs only `info` and `load`.
pub(crate) trait Executor: Any {
    fn info(&self) -> &DeviceInfo;

    /// Makes the place for all that is compiled from `kernel`. The runtime keeps one for each context.
    fn load(self: Rc<Self>, kernel: &Rc<Kernel>) -> Rc<dyn Program>;

    /// The device's own memory, if it has any.
    fn memory(&self) -> Option<&dyn DeviceMemory> {
        None
    }

    /// Succeeds once every command so far has left its [`Record`]. Waiting fails with the first fault.
    fn finish(&self) -> Result<(), Pending> {
        Ok(())
    }

    /// Ends the stretch of commands whose time is measured as a whole.
    fn mark(&self) {}

    /// Disowns the unfinished commands, so that their output and faults do not reach a later run.
    fn forget(&self) {}

    /// Takes what has happened since the last call, in order.
    fn collect(&self) -> Vec<Record> {
        Vec::new()
    }
}

/// A kernel on one device, with its specialisations.
pub(crate) trait Program {
    /// Gives the report if the launch has finished, and `None` if it will come from [`Executor::collect`].
    fn launch(&self, launch: &Launch<'_>) -> Result<Option<Report>, Refusal>;
}

/// Commands on the memory of a device. All ranges are within their storage, and none is empty.
/// Each leaves a [`Record::Finished`] under its id.
pub(crate) trait DeviceMemory {
    /// Whether this device has the storage's current bytes.
    fn holds(&self, storage: &Storage) -> bool;

    fn write(&self, id: CommandId, target: &Storage, offset: usize, bytes: &[u8]) -> Result<(), Refusal>;

    fn fill(&self, id: CommandId, target: &Storage, bytes: Range<usize>, value: u8) -> Result<(), Refusal>;

    /// The two ranges may overlap.
    fn copy(
        &self,
        id: CommandId,
        target: &Storage,
        offset: usize,
        source: &Storage,
        bytes: Range<usize>,
    ) -> Result<(), Refusal>;

    /// Brings a storage to this device ahead of its use.
    fn prefetch(&self, storage: &Storage) -> Result<(), Refusal>;
}

/// Something that an executor has to tell later.
#[derive(Debug)]
pub(crate) enum Record {
    Finished(CommandId, Report),
    Moved(Transfer),
}

/// Bytes that crossed between the host and the device because the other side needed them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transfer {
    pub to_device: bool,
    pub bytes: u64,
    pub start: Instant,
    pub elapsed: Duration,
}
