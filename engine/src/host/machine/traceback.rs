//! Raising exceptions, following them up the frames, and wording the one that ends a run.

use std::rc::Rc;

use super::Vm;
use crate::host::value::Instance;
use crate::host::{Class, Error, Result, Value, classes};
use crate::source::{Code, Diagnostic};

/// Calls that a diagnostic points out, beside the place of the error.
const CALLERS_SHOWN: usize = 6;
/// What an exception's own `__str__` may spend once the run has failed.
const WORDING_FUEL: u64 = 100_000;

impl Vm {
    /// The exception that `raise value` raises.
    pub(super) fn exception_from(&mut self, value: &Value) -> Result<Rc<Instance>> {
        let value = match value {
            Value::Class(class) if class.is_exception() => self.call(value, [])?,
            other => other.clone(),
        };
        match value {
            Value::Instance(exception) if exception.class.is_exception() => Ok(exception),
            _ => Err(Error::type_error("exceptions must derive from BaseException")),
        }
    }

    pub(super) fn raise(&mut self, exception: &Value, cause: Option<&Value>) -> Result<Error> {
        let exception = self.exception_from(exception)?;
        if let Some(cause) = cause {
            let cause = if cause.is_none() { Value::None } else { Value::Instance(self.exception_from(cause)?) };
            exception.attributes.set_str("__cause__", cause);
        }
        Ok(Error::Raised(exception))
    }

    pub(super) fn reraise(&self) -> Error {
        self.handled_exception().map_or_else(|| Error::runtime_error("No active exception to reraise"), Error::Raised)
    }

    /// What `sys.exc_info()` gives.
    pub(in crate::host) fn exception_details(&self) -> [Value; 3] {
        let Some(exception) = self.handled_exception() else { return Default::default() };
        [Value::Class(exception.class.clone()), Value::Instance(exception), Value::None]
    }

    /// Notes that an exception has reached the running frame.
    pub(super) fn record_passage(&self, exception: &Rc<Instance>) {
        let mut failure = exception.failure.borrow_mut();
        let failure = failure.get_or_insert_default();
        if failure.depth.is_none()
            && let Some(earlier) = self.handled_exception().filter(|earlier| !Rc::ptr_eq(earlier, exception))
        {
            exception.attributes.set_str("__context__", Value::Instance(earlier));
        }
        // Passing through `finally`, `with` or a bare `raise` does not move it: only a frame further out is news.
        if failure.depth.is_none_or(|depth| self.callers.len() < depth) {
            failure.depth = Some(self.callers.len());
            if !self.frame.span().is_none() {
                failure.traceback.push((self.frame.program.name.clone(), self.frame.span()));
            }
        }
    }

    /// A program that catches the error for something we lack goes on differently from how it would elsewhere.
    pub(super) fn warn_if_gap_is_hidden(&mut self, exception: &Instance) {
        let failure = exception.failure.borrow();
        if let Some(failure) = failure.as_deref()
            && let Some(gap) = failure.diagnostic.as_ref().filter(|diagnostic| diagnostic.code == Code::Unsupported)
            && let Some((_, span)) = failure.traceback.first()
            && exception.class.is(&Class::Native(&classes::NOT_IMPLEMENTED_ERROR))
            && !self.frame.span().is_none()
        {
            let warning = Diagnostic::warning(Code::Unsupported, gap.span.or(*span), gap.message.clone());
            self.report(warning.note("the program caught this error and went on; the real library would not raise it"));
        }
    }

    /// The diagnostic for an exception that nothing caught; none for a clean `sys.exit()`.
    pub(super) fn uncaught(&mut self, exception: &Rc<Instance>) -> Option<Diagnostic> {
        let mut diagnostic = if exception.class.inherits(&Class::Native(&classes::SYSTEM_EXIT)) {
            let message = match exception.arguments().first() {
                None | Some(Value::None | Value::Int(0) | Value::Bool(false)) => return None,
                Some(Value::Int(status)) => format!("the program exited with status {status}"),
                Some(_) => self.describe(exception),
            };
            Diagnostic::error(Code::Value, Default::default(), message)
        } else {
            let own = exception.failure.borrow().as_ref().and_then(|failure| failure.diagnostic.clone());
            own.unwrap_or_else(|| {
                Diagnostic::error(exception.class.code(), Default::default(), self.describe(exception))
            })
        };
        let failure = exception.failure.take().unwrap_or_default();
        diagnostic.help = failure.help.or(diagnostic.help.take());
        diagnostic.notes.extend(failure.notes);
        let (mut callee, mut shown) = (None, Vec::new());
        for (function, span) in &failure.traceback {
            diagnostic = diagnostic.at(*span);
            let is_labelled = diagnostic.labels.iter().any(|label| label.span == *span);
            if *span != diagnostic.span && !is_labelled && shown.len() < CALLERS_SHOWN {
                match callee {
                    Some(callee) if !str::starts_with(callee, '<') => {
                        diagnostic = diagnostic.label(*span, format!("`{callee}` was called here"));
                    }
                    Some(_) => {}
                    None => diagnostic = diagnostic.label(*span, "reached from here"),
                }
                shown.push(*span);
            }
            callee = Some(&**function);
        }
        let (link, earlier) = match exception.attributes.get_str("__cause__") {
            Some(cause) => ("caused by", Some(cause)),
            None => ("raised while handling", exception.attributes.get_str("__context__")),
        };
        if let Some(Value::Instance(earlier)) = earlier {
            diagnostic = diagnostic.note(format!("{link} {}", self.describe(&earlier)));
        }
        Some(diagnostic)
    }

    /// `ValueError: the message`, as the last line of a traceback has it.
    fn describe(&mut self, exception: &Rc<Instance>) -> String {
        self.abandon_frames();
        self.fuel.refill(WORDING_FUEL);
        let text = self.str(&Value::Instance(exception.clone())).unwrap_or_default();
        match exception.class.name() {
            "AssertionError" if text.is_empty() => "AssertionError: this assertion is false".to_owned(),
            name if text.is_empty() => name.to_owned(),
            name => format!("{name}: {}", text.trim_start_matches('\n')),
        }
    }
}
