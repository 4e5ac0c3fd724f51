//! Values as lists of IR scalars, in the order of [`Shape::scalars`], so that they can be stored and selected.

use std::rc::Rc;

use super::{Lowering, type_error};
use crate::front::python::promotion::NumberType;
use crate::front::python::shape::{ArrayShape, Shape};
use crate::front::python::value::{Dimension, Number, Value, View};
use crate::ir;
use crate::scalar::{BinaryOp, DType};
use crate::source::{Result, Span};

/// The scalars that place a view, in the order of [`ArrayShape::constants`].
fn placement(view: &View) -> impl Iterator<Item = ir::Value> {
    [view.selector, view.base].into_iter().chain(view.axes().flat_map(|axis| [axis.extent, axis.stride]))
}

impl Lowering<'_> {
    pub(super) fn shape_of(&mut self, value: &Value) -> Shape {
        match value {
            Value::Number(number) => Shape::Number { ty: number.ty, twin: self.has_twin(*number) },
            Value::Array(view) => Shape::Array(ArrayShape {
                dtype: view.dtype,
                holds_states: view.holds_states,
                memories: view.memories.clone(),
                indexed: view.indexed().count(),
                constants: placement(view).map(|part| self.builder.function.constant(part)).collect(),
            }),
            Value::Compound(form, parts) => {
                self.inference.steps += parts.len() / 4;
                Shape::Compound(form.clone(), parts.iter().map(|part| self.shape_of(part)).collect())
            }
            Value::Static(known) => Shape::Static(known.clone()),
        }
    }

    /// The type that can hold either value. `what` names the two, for the error.
    pub(super) fn common_shape(&mut self, a: &Value, b: &Value, what: &str) -> Result<Shape> {
        self.shape_of(a).join(&self.shape_of(b)).ok_or_else(|| {
            type_error(format!("{what} have no common type: {} and {}", a.describe(), b.describe()))
                .help("a kernel fixes every type before it runs, so make both the same kind of thing")
        })
    }

    /// `value` with the number types of `shape`, which can hold it.
    pub(super) fn conform(&mut self, value: &Value, shape: &Shape) -> Value {
        match (value, shape) {
            (Value::Number(number), Shape::Number { ty, .. }) => self.convert(*number, *ty).into(),
            (Value::Compound(form, parts), Shape::Compound(_, shapes)) => Value::Compound(
                form.clone(),
                parts.iter().zip(shapes).map(|(part, shape)| self.conform(part, shape)).collect(),
            ),
            _ => value.clone(),
        }
    }

    pub(super) fn flatten(&mut self, value: &Value, shape: &Shape) -> Vec<ir::Value> {
        match (value, shape) {
            (Value::Number(number), Shape::Number { ty, twin }) => {
                let converted = self.convert(*number, *ty);
                let twin = twin.then(|| self.convert(converted, ty.single()).real);
                converted.parts().chain(twin).collect()
            }
            (Value::Array(view), Shape::Array(array)) => {
                let varying = placement(view).zip(&array.constants).filter(|(_, constant)| constant.is_none());
                let mut scalars: Vec<_> = varying.map(|(part, _)| part).collect();
                let (zero, one) = (self.builder.constant(0i32), self.builder.constant(1i32));
                let padding = std::iter::repeat(Dimension { extent: one, stride: zero, index: None });
                for Dimension { extent, stride, index } in view.indexed().chain(padding).take(array.indexed) {
                    scalars.extend([self.builder.cast(index.unwrap_or(zero), DType::Int64), extent, stride]);
                }
                scalars
            }
            (Value::Compound(_, parts), Shape::Compound(_, shapes)) => {
                parts.iter().zip(shapes).flat_map(|(part, shape)| self.flatten(part, shape)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn unflatten(&mut self, shape: &Shape, name: &Rc<str>, scalars: &mut std::slice::Iter<ir::Value>) -> Value {
        let zero = self.builder.constant(0i32);
        let mut next = || scalars.next().copied().unwrap_or(zero);
        match shape {
            &Shape::Number { ty, twin } => {
                let number = Number { ty, real: next(), imaginary: ty.dtype.is_complex().then(&mut next) };
                if twin {
                    self.twins.insert(number.real, next());
                }
                number.into()
            }
            Shape::Array(array) => {
                let fixed = |constant: &Option<u64>| constant.map(|bits| self.builder.bits(DType::Int32, bits));
                let parts: Vec<_> =
                    array.constants.iter().map(fixed).map(|part| part.unwrap_or_else(&mut next)).collect();
                let indexed =
                    (0..array.indexed).map(|_| Dimension { index: Some(next()), extent: next(), stride: next() });
                let axes = parts[2..].chunks(2).map(|axis| Dimension { extent: axis[0], stride: axis[1], index: None });
                Value::from(View {
                    name: name.clone(),
                    dtype: array.dtype,
                    holds_states: array.holds_states,
                    memories: array.memories.clone(),
                    selector: parts[0],
                    base: parts[1],
                    dimensions: indexed.chain(axes).collect(),
                })
            }
            Shape::Compound(form, shapes) => {
                Value::Compound(form.clone(), shapes.iter().map(|shape| self.unflatten(shape, name, scalars)).collect())
            }
            Shape::Static(known) => Value::Static(known.clone()),
        }
    }

    /// IR variables for a value of this type. A debugger shows them if they have an `owner`.
    pub(super) fn variables_for(&mut self, name: &str, shape: &Shape, owner: Span) -> Rc<[ir::Variable]> {
        let mut scalars = Vec::new();
        shape.scalars(name, &mut scalars);
        let declare = |(name, dtype, is_shown): (String, DType, bool)| {
            self.builder.variable(&name, dtype, if is_shown { owner } else { Span::NONE })
        };
        scalars.into_iter().map(declare).collect()
    }

    pub(super) fn put(&mut self, variables: &[ir::Variable], value: &Value, shape: &Shape) {
        for (&variable, scalar) in variables.iter().zip(self.flatten(value, shape)) {
            self.builder.assign(variable, scalar);
        }
    }

    pub(super) fn take(&mut self, variables: &[ir::Variable], name: &Rc<str>, shape: &Shape) -> Value {
        let scalars: Vec<_> = variables.iter().map(|&variable| self.builder.get(variable)).collect();
        self.unflatten(shape, name, &mut scalars.iter())
    }

    /// One of two values that have both been computed. `shape` can hold either.
    pub(super) fn select(&mut self, condition: ir::Value, yes: &Value, no: &Value, shape: &Shape) -> Value {
        let pairs = self.flatten(yes, shape).into_iter().zip(self.flatten(no, shape));
        let scalars: Vec<_> = pairs.map(|(yes, no)| self.select_scalar(condition, yes, no)).collect();
        self.unflatten(shape, &yes.array_name(), &mut scalars.iter())
    }

    fn select_scalar(&mut self, condition: ir::Value, yes: ir::Value, no: ir::Value) -> ir::Value {
        if self.builder.dtype(yes) == NumberType::BOOL.dtype {
            if no == condition || self.builder.function.constant(no) == Some(0) {
                return self.builder.binary(BinaryOp::And, condition, yes);
            }
            if yes == condition || self.builder.function.constant(yes) == Some(1) {
                return self.builder.binary(BinaryOp::Or, condition, no);
            }
        }
        self.builder.select(condition, yes, no)
    }
}
