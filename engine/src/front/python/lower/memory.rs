//! Loads and stores of single elements.

use super::{Lowering, type_error};
use crate::front::python::promotion::NumberType;
use crate::front::python::value::{Number, Value, View};
use crate::ir::{self, Access, Action, Axis, Builder, Space};
use crate::scalar::{BinaryOp, CompareOp, DType};
use crate::source::Result;

impl Lowering<'_> {
    /// Lets `touch` reach one part of a fully indexed view, in whichever memory it lies, and gives what it gave.
    pub(super) fn access(
        &mut self,
        element: &View,
        part: usize,
        touch: &dyn Fn(&mut Builder, Access) -> Option<ir::Value>,
    ) -> Option<ir::Value> {
        let builder = &mut self.builder;
        let axes = element.dimensions.iter().filter_map(|dimension| {
            let index = dimension.index?;
            Some(Axis {
                index,
                extent: dimension.extent,
                stride: dimension.stride,
                wraps: builder.dtype(index).is_signed(),
            })
        });
        let (axes, dtype): (Vec<_>, _) = (axes.collect(), element.dtype.real());
        let base = builder.binary_with(BinaryOp::Add, element.base, part as i64);
        let name = if element.name.is_empty() { "array".into() } else { element.name.clone() };
        let access = |memory| Access { memory, name: name.clone(), dtype, base, axes: axes.clone() };
        let (&last, others) = element.memories.split_last()?;
        if others.is_empty() {
            return touch(builder, access(last));
        }
        let mut result = None;
        let mut branch = |builder: &mut Builder, memory| {
            builder.nested(|builder| {
                if let Some(value) = touch(builder, access(memory)) {
                    let variable = *result.get_or_insert_with(|| builder.temporary(&name, dtype));
                    builder.assign(variable, value);
                }
            })
        };
        let mut reject = branch(builder, last);
        for &memory in others {
            let accept = branch(builder, memory);
            reject = builder.nested(|builder| {
                let condition = builder.compare_with(CompareOp::Eq, element.selector, memory.index() as i64);
                builder.push(Action::If { condition, accept, reject });
            });
        }
        builder.append(reject);
        result.map(|variable| builder.get(variable))
    }

    pub(super) fn load(&mut self, element: &View) -> Number {
        let ty = NumberType::element(element.dtype);
        let mut part = |part| {
            let loaded = self.access(element, part, &|builder, access| Some(builder.load(access)));
            let loaded = loaded.unwrap_or_else(|| self.builder.bits(ty.dtype.real(), 0));
            self.builder.cast(loaded, ty.dtype.real())
        };
        Number { ty, real: part(0), imaginary: ty.dtype.is_complex().then(|| part(1)) }
    }

    pub(super) fn store(&mut self, element: &View, value: &Value) -> Result<()> {
        self.require_writable(element)?;
        let number = match value {
            Value::Number(number) if element.dtype == DType::Float16 && number.imaginary.is_none() => *number,
            _ => self.cast_to(value, element.dtype)?,
        };
        for (part, scalar) in number.parts().enumerate() {
            let scalar = self.builder.cast(scalar, element.dtype.real());
            self.access(element, part, &|builder, access| {
                builder.push(Action::Store(access, scalar));
                None
            });
        }
        Ok(())
    }

    pub(super) fn require_writable(&self, view: &View) -> Result<()> {
        if view.holds_states {
            return Err(type_error("a random state cannot be assigned as a whole")
                .help("seed it with `init_xoroshiro128p_state(states, index, seed)`"));
        }
        if view.memories.iter().any(|&memory| matches!(self.inference.memories[memory].space, Space::Constant(_))) {
            return Err(type_error(format!("`{}` is read-only in this kernel", view.name))
                .note("an array that a kernel takes from the code around it is copied into constant memory")
                .help("pass it as an argument of the kernel"));
        }
        Ok(())
    }

    /// The element, if every axis has been indexed.
    pub(super) fn element_or_view(&mut self, view: View) -> Value {
        if view.rank() == 0 && !view.holds_states { self.load(&view).into() } else { view.into() }
    }

    /// `s0` or `s1` of one random state.
    pub(super) fn state_field(&mut self, owner: &Value, name: &str) -> Option<View> {
        let Value::Array(state) = owner else { return None };
        let part = ["s0", "s1"].iter().position(|field| *field == name).filter(|_| state.holds_states)?;
        let base = self.builder.binary_with(BinaryOp::Add, state.base, part as i64);
        Some(View { base, holds_states: false, ..(**state).clone() })
    }
}
