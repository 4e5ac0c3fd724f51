//! Subscripts of arrays and tuples: elements, rows and slices.

use std::rc::Rc;

use super::{Lowering, counted, error, type_error, unsupported};
use crate::front::python::ConstantArray;
use crate::front::python::promotion::NumberType;
use crate::front::python::shape::Shape;
use crate::front::python::value::{Dimension, Form, Static, Value, View};
use crate::ir;
use crate::scalar::{BinaryOp, CompareOp, DType, Scalar};
use crate::source::{Code, Diagnostic, Result, limits};

/// The longest tuple of constants that is indexed by a chain of selects. A longer one goes in constant memory.
const SELECTED_ITEMS: usize = 8;

impl Lowering<'_> {
    pub(super) fn subscript(&mut self, owner: &Value, index: &Value) -> Result<Value> {
        let view = match (owner, index) {
            (Value::Array(view), _) => self.index_view(view, index)?,
            (Value::Compound(Form::Flat, parts), _) => self.flat_element(&*self.array(&parts[0])?, index)?,
            (Value::Compound(Form::Tuple(_), items), Value::Compound(Form::Slice, bounds)) => {
                return self.tuple_slice(items, bounds);
            }
            (Value::Compound(Form::Tuple(_) | Form::Range, _), _) => {
                let position = self.position_in(owner, index)?;
                return self.item(owner, position);
            }
            (Value::Static(Static::Function(_)), _) => {
                return Err(unsupported("a kernel cannot launch another kernel")
                    .help("launch both from the host code, or call a device function with `(...)` alone"));
            }
            _ => {
                let help = match owner {
                    Value::Number(_) => "check the order of the arguments, and the number of the array's axes",
                    Value::Static(known) if known.function_name().is_some() => "call it with round brackets",
                    _ => "only arrays and tuples have items",
                };
                return Err(type_error(format!("{} cannot be indexed", owner.describe())).help(help));
            }
        };
        Ok(self.element_or_view(view))
    }

    pub(super) fn index_view(&mut self, view: &View, index: &Value) -> Result<View> {
        let indices = index.items();
        let is_ellipsis = |index: &Value| matches!(index, Value::Static(Static::Ellipsis));
        let used = indices.iter().filter(|index| !index.is_none() && !is_ellipsis(index)).count();
        let Some(mut spare) = view.rank().checked_sub(used) else { return Err(too_many_indices(view, used)) };
        let mut result = View { dimensions: Vec::new(), ..view.clone() };
        let mut dimensions = view.dimensions.iter().copied();
        let mut next_axis = |kept: &mut Vec<Dimension>| {
            dimensions.find(|dimension| {
                dimension.index.is_none() || {
                    kept.push(*dimension);
                    false
                }
            })
        };
        for index in indices {
            if index.is_none() {
                let (extent, stride) = (self.builder.constant(1i32), self.builder.constant(0i32));
                result.dimensions.push(Dimension { extent, stride, index: None });
                continue;
            }
            for _ in 0..if is_ellipsis(index) { std::mem::take(&mut spare) } else { 1 } {
                let Some(mut axis) = next_axis(&mut result.dimensions) else { break };
                match index {
                    Value::Static(Static::Ellipsis) => {}
                    Value::Compound(Form::Slice, bounds) => {
                        let (start, extent, step) = self.slice(bounds, axis.extent)?;
                        let offset = self.builder.binary(BinaryOp::Mul, start, axis.stride);
                        result.base = self.builder.binary(BinaryOp::Add, result.base, offset);
                        axis = Dimension {
                            extent,
                            stride: self.builder.binary(BinaryOp::Mul, axis.stride, step),
                            index: None,
                        };
                    }
                    _ => axis.index = Some(self.integer(index, "an index")?),
                }
                result.dimensions.push(axis);
            }
        }
        result.dimensions.extend(dimensions);
        if result.dimensions.len() > 2 * limits::ARRAY_AXES {
            return Err(error(Code::Limit, "this array has too many axes"));
        }
        Ok(result)
    }

    /// The first position, the length and the step of a slice, as int32. Bounds are clamped, as in Python.
    fn slice(&mut self, bounds: &[Value], extent: ir::Value) -> Result<(ir::Value, ir::Value, ir::Value)> {
        let mut given = [None; 3];
        for (slot, bound) in given.iter_mut().zip(bounds).filter(|(_, bound)| !bound.is_none()) {
            let value = self.integer(bound, "the bound of a slice")?;
            *slot = Some(self.builder.cast(value, DType::Int64));
        }
        let step = given[2].unwrap_or_else(|| self.builder.constant(1i64));
        self.require_step(step, "slice");
        let builder = &mut self.builder;
        let length = builder.cast(extent, DType::Int64);
        let is_backward = builder.compare_with(CompareOp::Lt, step, 0);
        let (zero, before) = (builder.constant(0i64), builder.constant(-1i64));
        let lowest = builder.select(is_backward, before, zero);
        let highest = builder.binary(BinaryOp::Add, length, lowest);
        let [start, stop] =
            [(given[0], highest, lowest), (given[1], lowest, highest)].map(|(bound, backward, forward)| {
                let Some(bound) = bound else { return builder.select(is_backward, backward, forward) };
                let is_from_end = builder.compare_with(CompareOp::Lt, bound, 0);
                let shift = builder.select(is_from_end, length, zero);
                let bound = builder.binary(BinaryOp::Add, bound, shift);
                let bound = builder.binary(BinaryOp::Max, bound, lowest);
                builder.binary(BinaryOp::Min, bound, highest)
            });
        let is_whole = given[..2] == [None; 2] && matches!(builder.function.constant(step), Some(1 | u64::MAX));
        let count = if is_whole { extent } else { self.steps_between([start, stop, step]) };
        let [start, count, step] = [start, count, step].map(|value| self.builder.cast(value, DType::Int32));
        Ok((start, count, step))
    }

    fn tuple_slice(&mut self, items: &[Value], bounds: &[Value]) -> Result<Value> {
        let extent = self.builder.constant(items.len() as i32);
        let (start, count, step) = self.slice(bounds, extent)?;
        let known = [start, count, step].map(|value| self.builder.constant_of(value).and_then(Scalar::to_integer));
        let [Some(start), Some(count), Some(step)] = known else {
            return Err(type_error("a tuple can be sliced only by constants, since its length is part of its type")
                .help("keep the values in an array"));
        };
        Ok(Value::tuple((0..count).filter_map(|taken| items.get((start + taken * step) as usize)).cloned()))
    }

    /// The int64 position that `index` means in a sequence, checked against its length.
    fn position_in(&mut self, sequence: &Value, index: &Value) -> Result<ir::Value> {
        let length = self.length(sequence)?;
        let index = self.integer(index, "an index")?;
        let builder = &mut self.builder;
        let index = builder.cast(index, DType::Int64);
        let is_from_end = builder.compare_with(CompareOp::Lt, index, 0);
        let wrapped = builder.binary(BinaryOp::Add, index, length);
        let position = builder.select(is_from_end, wrapped, index);
        let (above, below) =
            (builder.compare_with(CompareOp::Ge, position, 0), builder.compare(CompareOp::Lt, position, length));
        let is_inside = builder.binary(BinaryOp::And, above, below);
        let problem = |index: &str, length: &str| {
            error(Code::OutOfBounds, format!("index {index} is out of bounds for a length of {length}"))
                .help("indices start at 0; an array's `shape` has one item for each axis")
        };
        match [is_inside, index, length].map(|value| builder.constant_of(value)) {
            [Some(holds), Some(index), Some(length)] if !holds.is_true() => {
                return Err(problem(&index.to_string(), &length.to_string()));
            }
            _ => self.require(is_inside, problem("{}", "{}"), &[index, length]),
        }
        Ok(position)
    }

    /// The item of a tuple at an int64 position that is in range.
    pub(super) fn pick(&mut self, items: &[Value], position: ir::Value) -> Result<Value> {
        if let Some(item) = self.builder.function.constant(position).and_then(|known| items.get(known as usize)) {
            return Ok(item.clone());
        }
        let (last, others) = items.split_last().ok_or_else(|| error(Code::OutOfBounds, "this tuple is empty"))?;
        let mut shape = self.shape_of(last);
        for item in others {
            shape = shape.join(&self.shape_of(item)).ok_or_else(|| {
                type_error(format!("this tuple holds both {} and {}", item.describe(), last.describe()))
                    .note("a kernel fixes every type before it runs, so a loop or a computed index needs items of one kind")
                    .help("pick each item by a constant index, or unpack the tuple")
            })?;
        }
        if let Some(found) = self.look_up_constant(items, &shape, position)? {
            return Ok(found);
        }
        let mut picked = self.conform(last, &shape);
        for (index, item) in others.iter().enumerate() {
            let is_this = self.builder.compare_with(CompareOp::Eq, position, index as i64);
            picked = self.select(is_this, item, &picked, &shape);
        }
        Ok(picked)
    }

    fn look_up_constant(&mut self, items: &[Value], shape: &Shape, position: ir::Value) -> Result<Option<Value>> {
        let constant = |item: &Value| match item {
            Value::Number(number) if number.imaginary.is_none() => self.builder.constant_of(number.real),
            _ => None,
        };
        let scalars = items.iter().map(constant).collect::<Option<Vec<_>>>().filter(|_| items.len() > SELECTED_ITEMS);
        let (Some(scalars), &Shape::Number { ty, .. }) = (scalars, shape) else { return Ok(None) };
        let mut read = |dtype: DType| {
            let mut bytes = vec![0; scalars.len() * dtype.size()];
            scalars
                .iter()
                .zip(bytes.chunks_mut(dtype.size()))
                .for_each(|(scalar, slot)| scalar.cast(dtype).write(slot));
            let table = ConstantArray { dtype, shape: Rc::new([scalars.len()]), bytes: bytes.into() };
            let table = self.constant_array(&"items".into(), &table)?;
            self.index_view(&table, &Value::int(position)).map(|element| self.load(&element))
        };
        let found = read(ty.dtype)?.with_weakness(ty.weak);
        if ty == NumberType::FLOAT {
            let twin = read(DType::Float32)?;
            self.twins.insert(found.real, twin.real);
        }
        Ok(Some(found.into()))
    }

    /// The element at a position in C order.
    pub(super) fn flat_element(&mut self, view: &View, index: &Value) -> Result<View> {
        let mut rest = self.integer(index, "an index")?;
        let mut indices = Vec::new();
        for extent in self.extents(view).into_iter().skip(1).rev() {
            rest = self.builder.cast(rest, DType::Int64);
            indices.push(self.builder.binary(BinaryOp::FloorMod, rest, extent));
            rest = self.builder.binary(BinaryOp::FloorDiv, rest, extent);
        }
        indices.push(self.builder.cast(rest, DType::Int64));
        self.index_view(view, &Value::tuple(indices.into_iter().rev().take(view.rank()).map(Value::int)))
    }

    /// The shape, as int64.
    pub(super) fn extents(&mut self, view: &View) -> Vec<ir::Value> {
        view.axes().map(|axis| self.builder.cast(axis.extent, DType::Int64)).collect()
    }

    /// The number of elements, as int64. It is multiplied out in 32 bits, which hold that of any array in a kernel.
    pub(super) fn size(&mut self, view: &View) -> ir::Value {
        let one = self.builder.constant(1i32);
        let size = view.axes().fold(one, |size, axis| self.builder.binary(BinaryOp::Mul, size, axis.extent));
        self.builder.cast(size, DType::Int64)
    }
}

fn too_many_indices(view: &View, given: usize) -> Diagnostic {
    let has = counted(view.rank(), "axis", "axes");
    type_error(format!("`{}` has {has} here, but is given {}", view.name, counted(given, "index", "indices")))
        .help("give one index for each axis; to reach a flat array by row and column, write `[row * width + column]`")
}
