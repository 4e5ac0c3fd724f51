use std::cell::Cell;
use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use super::order::Clock;
use super::system::System;
use super::{Backend, Runtime};
use crate::array::Pending;
use crate::source::Result;

/// Stands for one command of a queue, to wait for it, to order other commands after it, or to time it.
#[derive(Clone)]
pub struct Event {
    pub(super) system: Rc<System>,
    pub(super) state: Rc<EventState>,
}

pub(super) struct EventState {
    /// The root device that does the work.
    pub root: usize,
    /// The command and all that it depends on.
    pub clock: Clock,
    pub submitted: Duration,
    /// Known once the device has finished.
    pub profile: Cell<Option<Profile>>,
}

/// When a command ran, as times since its [`Runtime`] was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    pub submitted: Duration,
    pub started: Duration,
    pub ended: Duration,
}

impl Event {
    /// An event that stands for nothing, and has finished.
    pub(crate) fn finished(runtime: &Runtime) -> Self {
        let system = Rc::clone(&runtime.system);
        let now = system.journal.borrow().now();
        let profile = Cell::new(Some(Profile { submitted: now, started: now, ended: now }));
        let state = EventState { root: system.default_device, clock: Clock::default(), submitted: now, profile };
        Self { system, state: Rc::new(state) }
    }

    /// Waits until the command has finished. The error is the first fault on its device, such as a bad index.
    pub async fn wait(&self) -> Result<Profile> {
        Pending::retry(|| self.try_wait()).await
    }

    pub(crate) fn try_wait(&self) -> Result<Profile, Pending> {
        if self.state.profile.get().is_none() {
            self.system.finish(self.state.root)?;
        }
        self.state.clock.finish();
        let submitted = self.state.submitted;
        Ok(self.state.profile.get().unwrap_or(Profile { submitted, started: submitted, ended: submitted }))
    }

    pub(crate) fn backend(&self) -> Backend {
        self.system.info(self.state.root).backend
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.state, &other.state)
    }
}

impl Eq for Event {}

impl fmt::Debug for Event {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Event").field(&self.state.profile.get()).finish()
    }
}
