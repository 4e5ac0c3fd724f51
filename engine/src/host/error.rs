//! Why an operation gave no value: an exception, or a pause after which it is tried again.

use std::rc::Rc;

use super::value::Instance;
use super::{Class, NativeClass, Value, classes};
use crate::array::Pending;
use crate::source::{Code, Diagnostic, Span, limits};

pub type Result<T> = std::result::Result<T, Error>;

/// Pass an error on with `?` unless [`Error::is`] says that it is the exception you mean to handle: it may be a pause.
#[derive(Clone)]
pub enum Error {
    /// A Python exception.
    Raised(Rc<Instance>),
    /// The driver must await this; then the instruction is retried.
    Pending(Pending),
    /// Python code that a native called has not finished; the native is run again when it has.
    Suspended,
    /// Ends the run, whatever `try` statements are open.
    Fatal(Diagnostic),
    /// Ends the run without a fault, whatever `try` statements are open.
    Halt,
}

/// What an exception gathers for the day that nothing catches it.
#[derive(Default)]
pub struct Failure {
    /// Reported in place of the exception's class and text.
    pub diagnostic: Option<Diagnostic>,
    pub help: Option<String>,
    pub notes: Vec<String>,
    /// The calls that it has left, innermost first: each function's name and the place in it.
    pub traceback: Vec<(Rc<str>, Span)>,
    /// How many callers the outermost frame that it has reached had.
    pub depth: Option<usize>,
}

impl Error {
    /// An exception of any class: `Error::new(&classes::RUNTIME_ERROR, "...")`.
    pub fn new(class: &'static NativeClass, message: impl Into<String>) -> Self {
        Self::with_argument(class, message.into().into())
    }

    pub fn with_argument(class: &'static NativeClass, argument: Value) -> Self {
        Self::Raised(Instance::exception(Class::Native(class), vec![argument]))
    }

    /// An exception of this class that is reported as `diagnostic`, at the current line if that has no span.
    pub fn reported(class: &'static NativeClass, diagnostic: Diagnostic) -> Self {
        Self::new(class, diagnostic.message.clone()).reported_as(diagnostic)
    }

    /// Keeps the exception's text for the program, and shows `diagnostic` if it ends the run.
    pub fn reported_as(self, diagnostic: Diagnostic) -> Self {
        self.amend(|failure| failure.diagnostic = Some(diagnostic))
    }

    pub fn type_error(message: impl Into<String>) -> Self {
        Self::new(&classes::TYPE_ERROR, message)
    }

    pub fn value_error(message: impl Into<String>) -> Self {
        Self::new(&classes::VALUE_ERROR, message)
    }

    pub fn index_error(message: impl Into<String>) -> Self {
        Self::new(&classes::INDEX_ERROR, message)
    }

    pub fn attribute_error(message: impl Into<String>) -> Self {
        Self::new(&classes::ATTRIBUTE_ERROR, message)
    }

    pub fn runtime_error(message: impl Into<String>) -> Self {
        Self::new(&classes::RUNTIME_ERROR, message)
    }

    pub fn overflow_error(message: impl Into<String>) -> Self {
        Self::new(&classes::OVERFLOW_ERROR, message)
    }

    /// A `TypeError`: "expected a str, not int".
    pub fn expected(what: &str, found: &Value) -> Self {
        Self::type_error(format!("expected {what}, not {}", found.type_name()))
    }

    /// Something that the real library does and we do not. Add a way forward with [`Error::help`].
    pub fn unsupported(message: impl Into<String>) -> Self {
        Diagnostic::error(Code::Unsupported, Span::NONE, message.into()).into()
    }

    /// One of `source::limits` was passed. This cannot be caught.
    pub fn limit(message: impl Into<String>) -> Self {
        Self::Fatal(Diagnostic::error(Code::Limit, Span::NONE, message))
    }

    /// Checks the length that a list, tuple, dict or set is about to have.
    pub fn check_items(count: usize) -> Result<()> {
        if count <= limits::CONTAINER_ITEMS {
            return Ok(());
        }
        Err(Self::limit(format!("a list, tuple, dict or set may hold at most {} items", limits::CONTAINER_ITEMS))
            .help("if a loop fills it, check that the loop ends; keep many numbers in a NumPy array"))
    }

    /// Checks the bytes that a `str` or `bytes` is about to have.
    pub fn check_text(bytes: usize) -> Result<()> {
        if bytes <= limits::STRING_BYTES {
            return Ok(());
        }
        Err(Self::limit(format!("a string may hold at most {} bytes", limits::STRING_BYTES)))
    }

    /// Names the usual cause of a float where an integer is needed.
    pub fn help_for_float(self, found: &Value) -> Self {
        if found.is_instance(&classes::FLOAT) {
            self.help("`/` always gives a float: use `//`, or `int(...)`")
        } else {
            self
        }
    }

    /// Adds advice, shown if the error ends the run.
    pub fn help(self, help: impl Into<String>) -> Self {
        match self {
            Self::Fatal(diagnostic) => Self::Fatal(diagnostic.help(help)),
            other => other.amend(|failure| failure.help = Some(help.into())),
        }
    }

    /// Whether this is an exception of that class or of a subclass.
    pub fn is(&self, class: &'static NativeClass) -> bool {
        matches!(self, Self::Raised(exception) if exception.class.inherits(&Class::Native(class)))
    }

    /// What an exception would be reported as, if it was made from a diagnostic.
    pub fn diagnostic(&self) -> Option<Diagnostic> {
        let Self::Raised(exception) = self else { return None };
        exception.failure.borrow().as_ref()?.diagnostic.clone()
    }

    pub(super) fn in_call_of(self, signature: &str) -> Self {
        self.amend(|failure| {
            if failure.notes.is_empty() && failure.traceback.is_empty() {
                failure.notes.push(format!("the call is `{signature}`"));
            }
        })
    }

    fn amend(self, change: impl FnOnce(&mut Failure)) -> Self {
        if let Self::Raised(exception) = &self {
            change(exception.failure.borrow_mut().get_or_insert_default());
        }
        self
    }
}

impl From<Pending> for Error {
    fn from(pending: Pending) -> Self {
        Self::Pending(pending)
    }
}

/// The exception whose class suits the diagnostic's code. Use [`Error::reported`] to choose the class.
impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        let class = match diagnostic.code {
            Code::Limit => return Self::Fatal(diagnostic),
            Code::Syntax => &classes::SYNTAX_ERROR,
            Code::Name => &classes::NAME_ERROR,
            Code::Type => &classes::TYPE_ERROR,
            Code::Value | Code::Launch => &classes::VALUE_ERROR,
            Code::Unsupported => &classes::NOT_IMPLEMENTED_ERROR,
            Code::OutOfBounds => &classes::INDEX_ERROR,
            Code::Assertion => &classes::ASSERTION_ERROR,
            _ => &classes::RUNTIME_ERROR,
        };
        Self::reported(class, diagnostic)
    }
}
