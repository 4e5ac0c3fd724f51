//! The common cases of the common ops, which cannot fail, pause or call. Everything else is left to `step`.

use super::Vm;
use super::frame::Frame;
use crate::host::bytecode::{NameSlot, Op, Variable};
use crate::host::protocol::{Cursor, float_operation, holds, small_int_operation};
use crate::host::{Dict, Value};
use crate::syntax::BinaryOperator;

impl Vm {
    /// Runs ops until one needs the whole machine. Answers whether it stopped for want of fuel instead.
    pub(super) fn run_fast_path(&mut self) -> bool {
        let floor = self.fuel_floor();
        let (frame, builtins) = (&mut self.frame, &*self.imports.builtins);
        let mut fuel = self.fuel.left;
        while fuel > floor && frame.try_op(builtins).is_some() {
            fuel -= 1;
        }
        self.fuel.left = fuel;
        if fuel <= floor {
            frame.current = frame.next;
        }
        fuel <= floor
    }
}

impl NameSlot {
    #[inline]
    pub(super) fn get(&self, dict: &Dict) -> Option<Value> {
        dict.get_at(self.position.get(), &self.name).or_else(|| {
            let position = dict.position_of_str(self.hash, &self.name)?;
            self.position.set(position);
            dict.value_at(position)
        })
    }

    #[inline]
    pub(super) fn set(&self, dict: &Dict, value: Value) {
        if let Err(value) = dict.set_at(self.position.get(), &self.name, value) {
            dict.set_str(self.name.clone(), value);
            self.position.set(dict.position_of_str(self.hash, &self.name).unwrap_or_default());
        }
    }
}

impl Frame {
    /// Performs the next op, or changes nothing and gives `None`.
    #[inline(always)]
    fn try_op(&mut self, builtins: &Dict) -> Option<()> {
        let (program, stack) = (&*self.program, &mut self.stack);
        let mut next = self.next + 1;
        match *program.ops.get(self.next)? {
            Op::Constant(index) => stack.push(program.constants[index as usize].clone()),
            Op::Pop => drop(stack.pop()),
            Op::Copy(depth) => stack.push(stack.iter().nth_back(depth as usize)?.clone()),
            Op::Bury(depth) => {
                let start = stack.len().checked_sub(depth as usize + 1)?;
                stack[start..].rotate_right(1);
            }
            Op::Load(Variable::Local(slot)) => stack.push(self.locals[slot as usize].clone()?),
            Op::Load(Variable::Cell(index)) => stack.push(self.cells[index as usize].get()?),
            Op::Load(Variable::Global(name)) => {
                let name = &program.names[name as usize];
                stack.push(name.get(&self.globals).or_else(|| name.get(builtins))?);
            }
            Op::Store(Variable::Local(slot)) => self.locals[slot as usize] = stack.pop(),
            Op::Store(Variable::Cell(index)) => drop(self.cells[index as usize].replace(stack.pop())),
            Op::Store(Variable::Global(name)) => program.names[name as usize].set(&self.globals, stack.pop()?),
            Op::Store(Variable::ClassAttribute(name)) => {
                program.names[name as usize].set(self.attributes.as_ref()?, stack.pop()?);
            }
            Op::Binary(op) | Op::InPlace(op) => {
                let [.., left, right] = &mut stack[..] else { return None };
                *left = match (&*left, &*right) {
                    (Value::Int(a), Value::Int(b)) => Value::Int(small_int_operation(op, *a, *b)?),
                    (Value::Float(a), Value::Float(b)) => Value::Float(float_operation(op, *a, *b)?),
                    (Value::Float(a), Value::Int(b)) => Value::Float(float_operation(op, *a, *b as f64)?),
                    (Value::Int(a), Value::Float(b)) => Value::Float(float_operation(op, *a as f64, *b)?),
                    (Value::Complex(a), Value::Complex(b)) => Value::Complex(match op {
                        BinaryOperator::Add => a + b,
                        BinaryOperator::Subtract => a - b,
                        BinaryOperator::Multiply => a * b,
                        _ => return None,
                    }),
                    _ => return None,
                };
                stack.pop();
            }
            Op::Compare(op) => {
                let [.., left, right] = &mut stack[..] else { return None };
                *left = Value::Bool(match (&*left, &*right) {
                    (Value::Int(a), Value::Int(b)) => holds(op, Some(a.cmp(b)))?,
                    (Value::Float(a), Value::Float(b)) => holds(op, a.partial_cmp(b))?,
                    (Value::Float(a), Value::Int(b)) => holds(op, a.partial_cmp(&i32::try_from(*b).ok()?.into()))?,
                    _ => return None,
                });
                stack.pop();
            }
            Op::Attribute(name) => {
                let [.., owner] = &mut stack[..] else { return None };
                let Value::Complex(number) = *owner else { return None };
                *owner = match &*program.names[name as usize].name {
                    "real" => Value::Float(number.re),
                    "imag" => Value::Float(number.im),
                    _ => return None,
                };
            }
            Op::Item => {
                let [.., sequence, Value::Int(index)] = &mut stack[..] else { return None };
                *sequence = match &*sequence {
                    Value::List(list) => list.get(usize::try_from(*index).ok()?)?,
                    Value::Tuple(items) => items.get(usize::try_from(*index).ok()?)?.clone(),
                    _ => return None,
                };
                stack.pop();
            }
            Op::SetItem => {
                let [.., value, Value::List(list), Value::Int(index)] = &mut stack[..] else { return None };
                std::mem::swap(list.items.borrow_mut().get_mut(usize::try_from(*index).ok()?)?, value);
                stack.truncate(stack.len() - 3);
            }
            Op::Jump(target) => next = target as usize,
            Op::JumpIf(condition, target) => {
                let Value::Bool(truth) = *stack.last()? else { return None };
                stack.pop();
                if truth == condition {
                    next = target as usize;
                }
            }
            Op::Next(exit) => match stack.last()?.downcast::<Cursor>()?.advance().ok()? {
                Some(item) => stack.push(item),
                None => {
                    stack.pop();
                    next = exit as usize;
                }
            },
            _ => return None,
        }
        self.next = next;
        Some(())
    }
}
