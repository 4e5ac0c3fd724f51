//! Lets a module perform operations in the machine's place, and see what else is about to happen.

use std::rc::Rc;

use super::Vm;
use super::frame::Caller;
use crate::host::bytecode::{Op, Program, ProgramKind};
use crate::host::{CallArgs, Result, Value};
use crate::source::Span;
use crate::syntax::{BinaryOperator, CompareOperator, FunctionDef, Name, UnaryOperator};

/// What the program is about to do with some operands.
#[derive(Clone, Copy)]
pub enum Operation<'a> {
    Unary(UnaryOperator),
    Binary(BinaryOperator),
    InPlace(BinaryOperator),
    Compare(CompareOperator),
    /// Of the callee and its arguments, the last of which have these keywords.
    Call(&'a [Name]),
    Attribute(&'a str),
    Item,
    /// Of the value, the container and the index.
    SetItem,
    /// Only moves values about.
    Inert,
    Other,
}

/// Gives the result of an operation that it has performed. The flags say which of the first two operands only the stack holds.
pub type Interceptor = fn(&mut Vm, Operation, &[Value], &[bool]) -> Result<Option<Value>>;

#[derive(Default)]
pub(super) struct Interception {
    interceptor: Option<Interceptor>,
    shows_everything: bool,
    /// Stands for the running expression while work for an earlier one is done.
    pub span: Span,
}

impl Vm {
    /// It is shown the operators, calls and item assignments that involve a native object.
    pub fn set_interceptor(&mut self, interceptor: Interceptor) {
        self.interception.interceptor = Some(interceptor);
    }

    /// Shows the interceptor all operations but those of the fast path, which touch no native object's contents.
    pub fn show_every_operation(&mut self, shows: bool) {
        self.interception.shows_everything = shows;
    }

    pub fn shows_every_operation(&self) -> bool {
        self.interception.shows_everything
    }

    /// Whether the running operation is the program's own, and not one inside a library written in Python.
    pub fn is_in_users_code(&self) -> bool {
        !self.frame.span().is_none()
    }

    /// Runs `work` with `span` as the answer of [`Vm::span`].
    pub fn speaking_of<T>(&mut self, span: Span, work: impl FnOnce(&mut Vm) -> T) -> T {
        let outer = std::mem::replace(&mut self.interception.span, span);
        let result = work(self);
        self.interception.span = outer;
        result
    }

    fn running_definition(&self) -> Option<&Rc<FunctionDef>> {
        if let ProgramKind::Function(definition) = &self.frame.program.kind { Some(definition) } else { None }
    }

    /// Assigns a variable of the running function, and answers whether it has one of that name.
    pub fn set_local(&mut self, name: &str, value: Value) -> bool {
        let frame = &mut self.frame;
        let cell =
            (0..frame.cells.len()).find(|&index| frame.program.cell_name(index).is_some_and(|cell| **cell == *name));
        match (cell, frame.program.locals.iter().position(|local| **local == *name)) {
            (Some(index), _) => drop(frame.cells[index].replace(Some(value))),
            (None, Some(slot)) => frame.locals[slot] = Some(value),
            (None, None) => return false,
        }
        true
    }

    /// Answers whether the interceptor has performed `op`.
    pub(super) fn intercept(&mut self, program: &Program, op: Op) -> Result<bool> {
        let Interception { interceptor: Some(interceptor), shows_everything, .. } = self.interception else {
            return Ok(false);
        };
        let (operation, count) = match op {
            Op::Unary(op) => (Operation::Unary(op), 1),
            Op::Binary(op) => (Operation::Binary(op), 2),
            Op::InPlace(op) => (Operation::InPlace(op), 2),
            Op::Compare(op) => (Operation::Compare(op), 2),
            Op::SetItem => (Operation::SetItem, 3),
            Op::Call(site) => {
                let site = &program.calls[site as usize];
                (Operation::Call(&site.keywords), 1 + site.spans.len() + site.keywords.len())
            }
            Op::CallSpread if let [callee, positional, keywords] = self.frame.top(3) => {
                let CallArgs { positional, keywords } = CallArgs::forwarded(positional, keywords);
                let (names, named): (Vec<_>, Vec<_>) = keywords.into_iter().unzip();
                let operands = [vec![callee.clone()], positional, named].concat();
                let Some(result) = interceptor(self, Operation::Call(&names), &operands, &[false; 2])? else {
                    return Ok(false);
                };
                return self.replace(3, [result]).map(|()| true);
            }
            _ if !shows_everything => return Ok(false),
            Op::Attribute(name) => (Operation::Attribute(&program.names[name as usize].name), 1),
            Op::Item => (Operation::Item, 2),
            Op::Load(_) | Op::Tuple(_) | Op::Slice => (Operation::Inert, 0),
            Op::Unpack { .. } if matches!(self.frame.top(1), [Value::Tuple(_)]) => (Operation::Inert, 0),
            Op::Return if matches!(self.frame.caller, Caller::Python) && self.running_definition().is_some() => {
                (Operation::Inert, 0)
            }
            _ => (Operation::Other, 0),
        };
        let operands = self.frame.top(count);
        let is_native = |value: &Value| match value {
            Value::Method(method) => matches!(*method.receiver, Value::Object(_)),
            other => matches!(other, Value::Object(_)),
        };
        if !shows_everything && !operands.iter().any(is_native) {
            return Ok(false);
        }
        let is_alone = |value: &Value| matches!(value, Value::Object(object) if Rc::strong_count(object) == 1);
        let last_owner: [bool; 2] = std::array::from_fn(|index| operands.get(index).is_some_and(is_alone));
        let operands = operands.to_vec();
        let Some(result) = interceptor(self, operation, &operands, &last_owner)? else { return Ok(false) };
        self.replace(count, (!matches!(op, Op::SetItem)).then_some(result)).map(|()| true)
    }
}
