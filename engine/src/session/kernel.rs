//! Kernels for Rust programs: written in Python, and launched on a [`Queue`] with no interpreter behind them.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use super::files::{Shelf, Writes};
use super::{Document, Run, RunOptions};
use crate::device;
use crate::front::python::{self, ArgumentType, DeclaredType, FrozenFunction, Lowered, Signature};
use crate::host::modules::numba::kernel::{Geometry, Purpose};
use crate::runtime::{Element, Event, Interrupt, NdRange, Queue, Submission, Usm};
use crate::scalar::Scalar;
use crate::source::{Code, Diagnostic, Result, Source, Span};
use crate::{host, sim};

/// A kernel in any Python dialect, with the constants and device functions that it captured.
///
/// ```
/// use ndlab::runtime::{NdRange, Queue, Runtime, Usm, UsmKind};
/// use ndlab::{Kernel, Source};
///
/// # pollster::block_on(async {
/// let text = "
/// from numba import cuda
///
/// @cuda.jit
/// def scale(values, factor):
///     values[cuda.grid(1)] *= factor
/// ";
/// let scale = Kernel::new(&Source::new("scale.py", text), "scale").await?;
/// let queue = Queue::new(&Runtime::simulator().default_device());
/// let values = Usm::from_slice(&queue, UsmKind::Device, &[1.0_f32, 2.0, 3.0]).await?;
/// scale.launch(&queue, &NdRange::new(&[3]), &[(&values).into(), 0.5_f32.into()], &[]).await?;
/// assert_eq!(values.to_vec().await?, [0.5, 1.0, 1.5]);
/// # Ok::<(), ndlab::Diagnostic>(()) }).unwrap();
/// ```
pub struct Kernel {
    source: Rc<Source>,
    function: FrozenFunction,
    /// The number of arguments with which a launch passes a dpex item too.
    arguments_after_item: Option<usize>,
    variants: RefCell<Vec<(Vec<ArgumentType>, Rc<Lowered>)>>,
}

/// What a launch passes for one parameter. Make it with `.into()` from a number or a `&Usm`.
#[derive(Clone, Debug)]
pub struct Argument {
    kind: ArgumentType,
    value: Option<device::Argument>,
}

impl Argument {
    /// An array that each group has of its own, as a dpex `LocalAccessor` is.
    pub fn local<T: Element>(shape: &[usize]) -> Self {
        Self { kind: ArgumentType::LocalArray { dtype: T::DTYPE, shape: shape.to_vec() }, value: None }
    }

    fn scalar(value: Scalar) -> Self {
        let kind = ArgumentType::Scalar { dtype: value.dtype(), weak: false };
        Self { kind, value: Some(device::Argument::Scalar(value)) }
    }

    fn converted(&self, declared: &DeclaredType) -> Self {
        match (&self.value, declared) {
            (Some(device::Argument::Scalar(value)), &DeclaredType::Scalar(dtype)) => Self::scalar(value.cast(dtype)),
            _ => self.clone(),
        }
    }
}

impl<T: Element> From<T> for Argument {
    fn from(value: T) -> Self {
        Self::scalar(Scalar::read(T::DTYPE, bytemuck::bytes_of(&value)))
    }
}

impl From<bool> for Argument {
    fn from(value: bool) -> Self {
        Self::scalar(value.into())
    }
}

impl<T: Element> From<&Usm<T>> for Argument {
    fn from(usm: &Usm<T>) -> Self {
        let kind = ArgumentType::Array { dtype: T::DTYPE, rank: usm.shape().len() };
        Self { kind, value: Some(device::Argument::Array(usm.array.clone())) }
    }
}

impl Kernel {
    /// Runs `source` as far as its first launch, if it has one, and takes the kernel called `name`.
    ///
    /// Errors here and at a launch point into `source`: show them with [`Source::render`].
    pub async fn new(source: &Source, name: &str) -> Result<Self> {
        let (document, files) =
            (Document::new(source.name(), source.text()), Shelf::default().access(Writes::Discarded));
        let mut run = Run::new(sim::devices(), files, &document, RunOptions::default(), Purpose::StopAt(None))?;
        run.load_document();
        run.complete(&mut |_| {}).await;
        if let Some(failure) = run.failure.take() {
            return Err(failure);
        }
        let missing = || Diagnostic::error(Code::Name, Span::NONE, format!("{} has no kernel `{name}`", source.name()));
        let dispatcher = run.log().kernels.get(name).cloned().ok_or_else(missing)?;
        let function = dispatcher.freeze(&mut run.vm).map_err(|error| match error {
            host::Error::Fatal(error) => error,
            _ => Diagnostic::error(Code::Value, Span::NONE, format!("what `{name}` captures cannot be read")),
        })?;
        let fewer = function.definition().parameters.len().checked_sub(1);
        let arguments_after_item = fewer.filter(|&count| dispatcher.takes_item(count));
        Ok(Self { source: run.source.clone(), function, arguments_after_item, variants: RefCell::default() })
    }

    /// Starts the kernel once the events have finished, compiling it first if it has not met these types before.
    ///
    /// A fault, such as a bad index, is the error of this call on the simulator, and of a later wait on a GPU. What the
    /// kernel prints and what the checker finds go to the queue's [`Runtime`](crate::runtime::Runtime).
    pub async fn launch(
        &self,
        queue: &Queue,
        range: &NdRange,
        arguments: &[Argument],
        after: &[Event],
    ) -> Result<Event> {
        let arguments = self.as_declared(arguments)?;
        let item = if range.local.is_some() { ArgumentType::NdItem } else { ArgumentType::Item };
        let item = Some(item).filter(|_| self.arguments_after_item == Some(arguments.len()));
        let geometry = Geometry::new(&range.global, range.local.as_deref(), item.is_some())?;
        let types = item.into_iter().chain(arguments.iter().map(|argument| argument.kind.clone())).collect();
        let values: Vec<_> = arguments.into_iter().filter_map(|argument| argument.value).collect();
        let lowered = self.variant(types, &|fact| geometry.fact(fact, &values))?;
        queue.runtime().set_source(self.source.clone());
        let submission = Submission::asynchronous(self.function.definition().name.span, after);
        Interrupt::retry(|| queue.submit_launch(&lowered.kernel, geometry.grid, &values, submission)).await
    }

    fn as_declared(&self, arguments: &[Argument]) -> Result<Vec<Argument>> {
        let signatures = &self.function.options().signatures;
        if signatures.is_empty() {
            return Ok(arguments.to_vec());
        }
        let given: Vec<_> = arguments.iter().map(|argument| argument.kind.clone()).collect();
        let chosen = Signature::accept(signatures, &given, Span::NONE)?;
        Ok(arguments.iter().zip(&chosen.parameters).map(|(argument, declared)| argument.converted(declared)).collect())
    }

    fn variant(&self, types: Vec<ArgumentType>, facts: python::Facts) -> Result<Rc<Lowered>> {
        let mut variants = self.variants.borrow_mut();
        if let Some((_, lowered)) = variants.iter().find(|(known, lowered)| *known == types && lowered.serves(facts)) {
            return Ok(lowered.clone());
        }
        let lowered = Rc::new(python::lower(&self.function, &types, Some(facts), Span::NONE)?);
        variants.push((types, lowered.clone()));
        Ok(lowered)
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Kernel").field(&self.function.definition().name.name).finish()
    }
}
