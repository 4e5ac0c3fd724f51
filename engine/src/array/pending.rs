//! Work that must be awaited before a synchronous operation can be tried again.

use std::fmt;
use std::future::Future;
use std::pin::Pin;
use std::rc::Rc;

use crate::source::{Diagnostic, Result};

/// A boxed future that stays on its thread.
pub type LocalFuture<T> = Pin<Box<dyn Future<Output = T>>>;

/// "Not yet": await [`Pending::wait`], then repeat the operation, which has had no effect so far.
///
/// Nothing starts until it is awaited, so dropping it is harmless.
#[derive(Clone)]
#[must_use]
pub struct Pending(Rc<dyn Fn() -> LocalFuture<Result<()>>>);

impl Pending {
    pub fn new<F: Future<Output = Result<()>> + 'static>(start: impl Fn() -> F + 'static) -> Self {
        Self(Rc::new(move || Box::pin(start())))
    }

    /// Waiting can never help: it ends with `error`.
    pub fn failed(error: Diagnostic) -> Self {
        Self::new(move || std::future::ready(Err(error.clone())))
    }

    /// An error may have no span: the caller knows which line was waiting.
    pub async fn wait(self) -> Result<()> {
        (self.0)().await
    }

    /// Repeats `operation` until it has nothing more to wait for.
    pub async fn retry<T>(mut operation: impl FnMut() -> std::result::Result<T, Pending>) -> Result<T> {
        loop {
            match operation() {
                Ok(value) => return Ok(value),
                Err(pending) => pending.wait().await?,
            }
        }
    }
}

impl fmt::Debug for Pending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Pending")
    }
}
