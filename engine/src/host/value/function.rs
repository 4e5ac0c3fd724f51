//! Functions written in Python, their closures, and bound methods.

use std::cell::RefCell;
use std::rc::Rc;

use super::heap::{Container, bytes_of, release, track};
use super::{Dict, Held, Value};
use crate::front::python::Options;
use crate::host::bytecode::Program;
use crate::syntax::FunctionDef;

pub struct Function {
    pub definition: Rc<FunctionDef>,
    /// One for each parameter.
    pub defaults: Vec<Option<Held>>,
    pub globals: Rc<Dict>,
    /// What a program has set on the function, such as `__name__`.
    pub attributes: Rc<Dict>,
    /// What `njit` was given, if this is the function that it made.
    pub compiled: Option<Options>,
    pub(in crate::host) program: Rc<Program>,
    /// One for each of the program's `enclosing` names.
    pub(in crate::host) closure: Vec<Rc<Cell>>,
}

impl Function {
    /// The same function under `njit`.
    pub fn compile(&self, options: Options) -> Self {
        Self {
            definition: self.definition.clone(),
            defaults: self.defaults.clone(),
            globals: self.globals.clone(),
            attributes: self.attributes.copy(),
            compiled: Some(options),
            program: self.program.clone(),
            closure: self.closure.clone(),
        }
    }

    /// Whether it is part of a module of ours, and so has no place in the user's document.
    pub fn is_embedded(&self) -> bool {
        self.definition.span.is_none()
    }
}

/// A variable that inner functions share.
pub struct Cell(RefCell<Option<Value>>);

impl Cell {
    pub fn new(value: Option<Value>) -> Rc<Self> {
        track(Self(RefCell::new(value)))
    }

    pub fn get(&self) -> Option<Value> {
        self.0.borrow().clone()
    }

    pub fn replace(&self, value: Option<Value>) -> Option<Value> {
        self.0.replace(value)
    }
}

impl Container for Cell {
    fn clear(&self) {
        release(self.0.take());
    }

    fn bytes(&self) -> usize {
        self.0.borrow().as_ref().map_or(0, bytes_of)
    }
}

impl Drop for Cell {
    fn drop(&mut self) {
        self.clear();
    }
}

pub struct BoundMethod {
    pub function: Held,
    pub receiver: Held,
}
