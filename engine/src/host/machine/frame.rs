//! The state of one running program, and how frames come and go.

use std::rc::Rc;

use super::compiled::CompiledCall;
use super::{Generator, Vm};
use crate::host::bytecode::{Program, ProgramKind};
use crate::host::value::{Cell, Instance, release};
use crate::host::{Dict, Error, Result, Value, classes};
use crate::source::{Span, limits};

const SPARE_FRAMES: usize = 64;

/// Who takes a frame's result.
#[derive(Clone, Copy)]
pub enum Caller {
    /// The frame below, on its stack.
    Python,
    /// A native of the frame below. If that was abandoned, it finds the result in the journal, at this depth.
    Native { depth: usize },
}

pub enum Block {
    Try { target: usize, stack_len: usize },
    Handling(Rc<Instance>),
    Finally { resume: usize, payload: Value },
}

/// How a frame stops running, other than by an exception.
pub enum Exit {
    Return(Value),
    Yield(Value),
}

pub struct Frame {
    pub program: Rc<Program>,
    pub globals: Rc<Dict>,
    /// The op that was last begun, and the one to begin next.
    pub current: usize,
    pub next: usize,
    pub stack: Vec<Value>,
    pub locals: Vec<Option<Value>>,
    pub cells: Vec<Rc<Cell>>,
    pub blocks: Vec<Block>,
    /// What a class body has defined.
    pub attributes: Option<Rc<Dict>>,
    /// The generator that is running this frame now.
    pub generator: Option<Rc<Generator>>,
    /// Set in a function under `njit`, and in the comprehensions in it.
    pub compiled: Option<Box<CompiledCall>>,
    pub caller: Caller,
    /// Where the entries of this frame's current op begin.
    pub journal_base: usize,
}

impl Frame {
    pub fn new(program: Rc<Program>, globals: Rc<Dict>) -> Self {
        Self {
            locals: vec![None; program.locals.len()],
            program,
            globals,
            current: 0,
            next: 0,
            stack: Vec::new(),
            cells: Vec::new(),
            blocks: Vec::new(),
            attributes: None,
            generator: None,
            compiled: None,
            caller: Caller::Python,
            journal_base: 0,
        }
    }

    /// Completes a frame whose first locals have been filled.
    pub fn prepare(&mut self, closure: &[Rc<Cell>]) {
        self.locals.resize(self.program.locals.len(), None);
        for (_, parameter) in &self.program.own_cells {
            self.cells.push(Cell::new(parameter.and_then(|slot| self.locals[slot as usize].take())));
        }
        self.cells.extend_from_slice(closure);
        self.attributes = matches!(self.program.kind, ProgramKind::Class).then(Dict::new);
    }

    /// The cells that an inner program takes from this frame.
    pub fn closure_for(&self, child: &Program) -> Vec<Rc<Cell>> {
        child.enclosing.iter().map(|(_, index)| self.cells[*index as usize].clone()).collect()
    }

    pub fn span(&self) -> Span {
        self.program.spans.get(self.current).copied().unwrap_or_default()
    }

    pub fn retry(&mut self) {
        self.next = self.current;
    }

    /// The value that lies `depth` below the top.
    pub fn peek(&self, depth: usize) -> Value {
        self.stack.iter().nth_back(depth).cloned().unwrap_or_default()
    }

    pub fn pop(&mut self) -> Value {
        self.stack.pop().unwrap_or_default()
    }

    pub fn top(&self, count: usize) -> &[Value] {
        &self.stack[self.stack.len().saturating_sub(count)..]
    }

    pub fn take(&mut self, count: usize) -> std::vec::Drain<'_, Value> {
        self.stack.drain(self.stack.len().saturating_sub(count)..)
    }

    pub fn handled(&self) -> Option<&Rc<Instance>> {
        self.blocks
            .iter()
            .rev()
            .find_map(|block| if let Block::Handling(exception) = block { Some(exception) } else { None })
    }

    /// Drops the frame's values without recursion.
    pub fn release(mut self) {
        release(self.stack.drain(..).chain(self.locals.drain(..).flatten()));
    }
}

impl Vm {
    /// A frame with no locals yet.
    pub(super) fn new_frame(&mut self, program: &Rc<Program>, globals: &Rc<Dict>) -> Frame {
        let mut frame = match self.spare_frames.pop() {
            Some(spare) => Frame { program: program.clone(), globals: globals.clone(), current: 0, next: 0, ..spare },
            None => Frame::new(program.clone(), globals.clone()),
        };
        frame.locals.clear();
        frame
    }

    pub(super) fn check_call_depth(&self) -> Result<()> {
        if self.callers.len() < self.call_depth_limit {
            return Ok(());
        }
        Err(Error::new(&classes::RECURSION_ERROR, "maximum recursion depth exceeded").help(format!(
            "check that the recursion ends; `sys.setrecursionlimit` allows up to {} calls",
            limits::CALL_DEPTH
        )))
    }

    pub(super) fn push_frame(&mut self, mut frame: Frame, caller: Caller) {
        frame.journal_base = match caller {
            Caller::Python => self.frame.journal_base,
            Caller::Native { .. } => self.journal.len(),
        };
        frame.caller = caller;
        self.callers.push(std::mem::replace(&mut self.frame, frame));
    }

    pub(super) fn pop_frame(&mut self) -> Option<Frame> {
        let caller = self.callers.pop()?;
        Some(std::mem::replace(&mut self.frame, caller))
    }

    /// Pops the running frame and gives its result, which is `None` from a generator that has finished.
    pub(super) fn leave_frame(&mut self, outcome: std::result::Result<Exit, Rc<Instance>>) -> Result<Option<Value>> {
        let Some(mut frame) = self.pop_frame() else { return Ok(None) };
        if let Some(generator) = frame.generator.take() {
            return generator.stop(frame, outcome);
        }
        if self.spare_frames.len() < SPARE_FRAMES {
            frame.stack.clear();
            frame.locals.clear();
            frame.cells.clear();
            frame.blocks.clear();
            frame.compiled = None;
            self.spare_frames.push(frame);
        }
        outcome.map(|(Exit::Return(value) | Exit::Yield(value))| Some(value)).map_err(Error::Raised)
    }

    /// Sends the running frame to its innermost handler, if it has one.
    pub(super) fn catch(&mut self, exception: &Rc<Instance>) -> bool {
        self.record_passage(exception);
        self.journal.truncate(self.frame.journal_base);
        while let Some(block) = self.frame.blocks.pop() {
            if let Block::Try { target, stack_len } = block {
                self.frame.stack.truncate(stack_len);
                self.frame.blocks.push(Block::Handling(exception.clone()));
                self.frame.next = target;
                return true;
            }
        }
        false
    }

    /// The exception that an `except` or `finally` clause is dealing with, in this frame or a caller.
    pub(in crate::host) fn handled_exception(&self) -> Option<Rc<Instance>> {
        self.frames().find_map(Frame::handled).cloned()
    }
}
