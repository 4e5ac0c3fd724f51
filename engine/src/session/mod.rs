//! Runs, checks and inspects programs, as plain [`Request`]s and [`Event`]s.
//!
//! This is all that the command and the page see of the engine. It must not know a terminal, a browser or a file system.

mod files;
mod protocol;

pub use files::Folder;
pub use protocol::*;

/// One person's work: the devices, the last run and its arrays.
///
/// A run advances in slices, so that its caller can serve other requests, and `Stop`, between them:
/// [`handle`](Self::handle) each request as it comes, and call [`advance`](Self::advance) while the session
/// [`is_busy`](Self::is_busy).
#[derive(Default)]
pub struct Session {}

impl Session {
    /// Devices are found when they are first needed.
    pub fn new() -> Self {
        Self::default()
    }

    /// A session whose programs read and write in `folder`.
    pub fn with_folder(_folder: impl Folder + 'static) -> Self {
        Self::default()
    }

    /// Answers a request, or starts the work that it asks for.
    pub async fn handle(&mut self, _request: Request, emit: &mut dyn FnMut(Event)) {
        emit(Event::Refused("the engine is not connected yet".to_owned()));
    }

    /// Whether a run or a background check waits for [`advance`](Self::advance).
    pub fn is_busy(&self) -> bool {
        false
    }

    /// Works for a few tens of milliseconds, or until a launch ends.
    pub async fn advance(&mut self, _emit: &mut dyn FnMut(Event)) {}

    /// Handles a request to its end, and returns all its events.
    pub async fn ask(&mut self, request: Request) -> Vec<Event> {
        let mut events = Vec::new();
        let mut emit = |event| events.push(event);
        self.handle(request, &mut emit).await;
        while self.is_busy() {
            self.advance(&mut emit).await;
        }
        events
    }
}
