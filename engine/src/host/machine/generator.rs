//! Generators: frames that are put aside between items.

use std::cell::RefCell;
use std::rc::Rc;

use super::Vm;
use super::frame::{Exit, Frame};
use crate::host::protocol::ITERATOR_ROWS;
use crate::host::value::{Container, Held, Instance, track};
use crate::host::{Class, Error, NativeClass, Object, Result, Value, classes, method};
use crate::syntax::Name;

pub static GENERATOR: NativeClass = NativeClass::new(
    "generator",
    "What a function with `yield` or a generator expression gives.",
    &[
        ITERATOR_ROWS,
        &[
            method("send(value)", "Resumes it with `value` as the result of its `yield`.", |vm, args| {
                let generator = args.this::<Generator>()?;
                vm.resume(&generator, Resumption::Send(args[0].clone()))?.ok_or_else(|| generator.stop_iteration())
            }),
            method("throw(exception)", "Raises `exception` at its `yield`.", |vm, args| {
                let (generator, exception) = (args.this::<Generator>()?, vm.exception_from(&args[0])?);
                vm.resume(&generator, Resumption::Throw(exception))?.ok_or_else(|| generator.stop_iteration())
            }),
            method("close()", "Ends it, running its `finally` clauses.", |vm, args| {
                let exit = Instance::exception(Class::Native(&classes::GENERATOR_EXIT), Vec::new());
                match vm.resume(&args.this()?, Resumption::Throw(exit)) {
                    Ok(Some(_)) => Err(Error::runtime_error("generator ignored GeneratorExit")),
                    Err(error) if !error.is(&classes::GENERATOR_EXIT) => Err(error),
                    _ => Ok(Value::None),
                }
            }),
        ],
    ],
);

pub struct Generator {
    name: Name,
    state: RefCell<State>,
}

#[derive(Default)]
enum State {
    Waiting(Frame),
    #[default]
    Running,
    Finished(Held),
}

pub enum Resumption {
    Send(Value),
    Throw(Rc<Instance>),
}

impl Generator {
    pub(super) fn value(frame: Frame) -> Value {
        track(Self { name: frame.program.qualified_name.clone(), state: RefCell::new(State::Waiting(frame)) }).into()
    }

    /// The iterator of a generator expression that gives one item for each of that one's.
    pub(in crate::host) fn source(&self) -> Option<Value> {
        let State::Waiting(frame) = &*self.state.borrow() else { return None };
        frame.locals.first().filter(|_| frame.program.is_one_for_one)?.clone()
    }

    /// What it returned, once it has finished.
    pub fn returned(&self) -> Value {
        if let State::Finished(value) = &*self.state.borrow() { value.0.clone() } else { Value::None }
    }

    pub fn stop_iteration(&self) -> Error {
        let arguments = Some(self.returned()).into_iter().filter(|value| !value.is_none()).collect();
        Error::Raised(Instance::exception(Class::Native(&classes::STOP_ITERATION), arguments))
    }

    /// Takes its frame back, and gives the item that it yielded.
    pub(super) fn stop(&self, frame: Frame, outcome: std::result::Result<Exit, Rc<Instance>>) -> Result<Option<Value>> {
        let (state, result) = match outcome.map_err(Error::Raised) {
            Ok(Exit::Yield(item)) => (State::Waiting(frame), Ok(Some(item))),
            Ok(Exit::Return(value)) => (State::Finished(Held(value)), Ok(None)),
            Err(error) if error.is(&classes::STOP_ITERATION) => {
                (State::Finished(Held::default()), Err(Error::runtime_error("generator raised StopIteration")))
            }
            Err(error) => (State::Finished(Held::default()), Err(error)),
        };
        self.state.replace(state);
        result
    }
}

impl Object for Generator {
    fn class(&self) -> &'static NativeClass {
        &GENERATOR
    }

    fn repr(self: Rc<Self>, _: &mut Vm) -> Result<String> {
        Ok(format!("<generator object {} at {:#x}>", self.name, Rc::as_ptr(&self).addr()))
    }
}

impl Container for Generator {
    fn clear(&self) {
        if let State::Waiting(frame) = self.state.replace(State::Finished(Held::default())) {
            frame.release();
        }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
    }
}

impl Drop for Generator {
    fn drop(&mut self) {
        self.clear();
    }
}

impl Vm {
    /// Runs a generator to its next item.
    pub(in crate::host) fn resume(&mut self, generator: &Rc<Generator>, how: Resumption) -> Result<Option<Value>> {
        self.run_frame(|vm| {
            let mut frame = match (generator.state.take(), &how) {
                (State::Running, _) => return Err(Error::value_error("generator already executing")),
                (State::Finished(_), _) => {
                    generator.state.replace(State::Finished(Held::default()));
                    return if let Resumption::Throw(exception) = how {
                        Err(Error::Raised(exception))
                    } else {
                        Ok(None)
                    };
                }
                (State::Waiting(frame), Resumption::Send(value)) if frame.next == 0 && !value.is_none() => {
                    generator.state.replace(State::Waiting(frame));
                    return Err(Error::type_error("can't send non-None value to a just-started generator"));
                }
                (State::Waiting(frame), _) => frame,
            };
            match how {
                Resumption::Send(value) => frame.stack.extend((frame.next > 0).then_some(value)),
                Resumption::Throw(exception) => vm.thrown = Some(Error::Raised(exception)),
            }
            frame.generator = Some(generator.clone());
            Ok(Some(frame))
        })
    }

    pub(in crate::host) fn next_of_generator(&mut self, generator: &Rc<Generator>) -> Result<Option<Value>> {
        self.resume(generator, Resumption::Send(Value::None))
    }
}
