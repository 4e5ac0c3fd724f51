//! Atomic operations, as functions and through an `AtomicRef`.

use super::arguments::Arguments;
use super::{Lowering, counted, type_error};
use crate::front::python::value::{Form, Method, Number, Value, View};
use crate::ir::{Action, Space, Sync};
use crate::scalar::AtomicOp;
use crate::source::{Code, Result};
use crate::syntax::CompareOperator;

/// Values of dpex's `MemoryOrder`. The others both acquire and release.
const RELAXED: i64 = 0;
const ACQUIRE: i64 = 1;
const RELEASE: i64 = 3;

impl Lowering<'_> {
    pub(super) fn atomic_function(&mut self, op: AtomicOp, name: &str, arguments: Arguments) -> Result<Value> {
        if op == AtomicOp::CompareExchange {
            let [array, index, expected, value] = arguments.bind(name, ["ary", "idx", "old", "val"], 4)?;
            let cell = self.atomic_cell(&array, &index)?;
            return self.atomic(op, &cell, &value, Some(&expected));
        }
        let [array, index, value] = arguments.bind(name, ["ary", "idx", "val"], 3)?;
        let cell = self.atomic_cell(&array, &index)?;
        self.atomic(op, &cell, &value, None)
    }

    pub(super) fn compare_and_swap(&mut self, name: &str, arguments: Arguments) -> Result<Value> {
        let [array, expected, value] = arguments.bind(name, ["ary", "old", "val"], 3)?;
        let first = self.python_number(0i64);
        let cell = self.atomic_cell(&array, &first)?;
        self.atomic(AtomicOp::CompareExchange, &cell, &value, Some(&expected))
    }

    pub(super) fn atomic_ref(&mut self, name: &str, arguments: Arguments) -> Result<Value> {
        let [array, index, order, ..] =
            arguments.bind(name, ["ref", "index", "memory_order", "memory_scope", "address_space"], 2)?;
        let order = if order.is_none() { self.python_number(RELAXED) } else { order };
        Ok(Value::compound(Form::AtomicRef, [self.atomic_cell(&array, &index)?.into(), order]))
    }

    pub(super) fn atomic_method(&mut self, method: Method, owner: &Value, arguments: Arguments) -> Result<Value> {
        let Value::Compound(_, parts) = owner else { return Err(type_error("an AtomicRef is needed here")) };
        let (cell, order) = (self.array(&parts[0])?, self.constant_integer(&parts[1]));
        if !matches!(order, Some(RELAXED | ACQUIRE)) {
            self.builder.push(Action::Sync(Sync::Fence));
        }
        let result = self.unordered_method(method, &cell, arguments)?;
        if !matches!(order, Some(RELAXED | RELEASE)) {
            self.builder.push(Action::Sync(Sync::Fence));
        }
        Ok(result)
    }

    fn unordered_method(&mut self, method: Method, cell: &View, arguments: Arguments) -> Result<Value> {
        match method {
            Method::Fetch(op) => {
                let [value] = arguments.bind("this method", ["val"], 1)?;
                self.atomic(op, cell, &value, None)
            }
            Method::Store => {
                let [value] = arguments.bind("store", ["val"], 1)?;
                self.atomic(AtomicOp::Exchange, cell, &value, None).map(|_| Value::NONE)
            }
            Method::CompareExchange => {
                let [array, desired, index] =
                    arguments.bind("compare_exchange", ["expected_ref", "desired", "expected_idx"], 2)?;
                let index = if index.is_none() { self.python_number(0i64) } else { index };
                let slot = self.index_view(&*self.array(&array)?, &index)?;
                let expected = self.element_or_view(slot.clone());
                let old = self.atomic(AtomicOp::CompareExchange, cell, &desired, Some(&expected))?;
                let succeeded = self.compare(CompareOperator::Equal, &old, &expected)?;
                let holds = self.truth(&succeeded)?;
                let mut report = |this: &mut Self| this.fill(&slot, &old).map(|()| Value::NONE);
                self.choose(holds, "these", &mut |_| Ok(Value::NONE), &mut report)?;
                Ok(succeeded)
            }
            // Adding -0.0 leaves every number as it is.
            _ => {
                let ([], nothing) = (arguments.bind("load", [], 0)?, self.python_number(-0.0f64));
                self.atomic(AtomicOp::Add, cell, &nothing, None)
            }
        }
    }

    fn atomic_cell(&mut self, array: &Value, index: &Value) -> Result<View> {
        let view = self
            .array(array)
            .map_err(|error| error.help("pass the array and the index apart, as in `(counts, i, 1)`"))?;
        let cell = self.index_view(&view, index)?;
        if cell.rank() > 0 {
            return Err(type_error(format!(
                "an atomic operation needs one element, and `{}` has {}",
                view.name,
                counted(view.rank(), "axis", "axes")
            ))
            .help("give the indices as a tuple, as in `(row, column)`"));
        }
        if cell.memories.iter().any(|&memory| self.inference.memories[memory].space == Space::Private) {
            return Err(type_error(format!(
                "`{}` belongs to one work-item, so it takes no atomic operations",
                view.name
            ))
            .help("update it directly, as in `+=`"));
        }
        self.require_writable(&cell)?;
        Ok(cell)
    }

    fn atomic(&mut self, op: AtomicOp, cell: &View, value: &Value, expected: Option<&Value>) -> Result<Value> {
        if !op.accepts(cell.dtype) {
            let help = match cell.dtype {
                dtype if dtype.is_complex() => "update `array.real` and `array.imag`, one after the other",
                dtype if dtype.size() < 4 => "atomics need elements of 32 or 64 bits: make the array int32 or float32",
                _ => "this operation needs an array of integers",
            };
            return Err(type_error(format!("there is no atomic {op} on `{}`, an array of {}", cell.name, cell.dtype))
                .help(help));
        }
        let wanted = match op {
            AtomicOp::Increment | AtomicOp::Decrement if !cell.dtype.is_unsigned() => Some("make the array uint32"),
            AtomicOp::Exchange | AtomicOp::CompareExchange if cell.dtype.is_float() => Some("use an array of integers"),
            _ => None,
        };
        if let Some(help) = wanted {
            self.beyond_cuda(Code::Type, &format!("this atomic operation on {}", cell.dtype), help);
        }
        let operand = self.cast_to(value, cell.dtype)?;
        let expected =
            expected.map(|expected| self.cast_to(expected, cell.dtype)).transpose()?.map(|number| number.real);
        let old = self.access(cell, 0, &|builder, access| Some(builder.atomic(op, access, operand.real, expected)));
        Ok(Number::new(operand.ty, old.unwrap_or(operand.real)).into())
    }
}
