//! The kernels behind the fills and copies that a device has no command for, or only a slow one.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use super::buffer::Block;
use super::connection::Connection;
use super::dispatch::{Compiled, OwnBuffers};
use crate::compile::{Actual, View};
use crate::device::{Grid, Refusal};
use crate::ir::{
    Access, Action, Arena, Axis, Builder, Dialect, GridValue, Input, Kernel, Memory, MemoryId, Op, Parameter, Space,
    Value,
};
use crate::scalar::{BinaryOp, CompareOp, DType, Scalar};
use crate::source::Span;

/// One element for each work-item would not keep a fast card's memory busy.
const ELEMENTS_PER_ITEM: usize = 8;
const GROUP: usize = 256;

#[derive(Default)]
pub(super) struct TransferKernels {
    fill: RefCell<Option<Compiled>>,
    copy_bytes: RefCell<Option<Compiled>>,
    copy_words: RefCell<Option<Compiled>>,
}

/// An argument of one of ndlab's own kernels.
pub(super) enum Operand<'a> {
    Scalar(Scalar),
    /// These bytes of a buffer, as a vector of that type.
    Vector(&'a Block, Range<usize>, DType),
}

impl Connection {
    pub fn fill_words(
        self: &Rc<Self>,
        tag: usize,
        block: &Block,
        words: Range<usize>,
        value: u32,
    ) -> Result<(), Refusal> {
        let work_items = work_items_for(words.len() / 4);
        let operands = [Operand::Vector(block, words, DType::UInt32), Operand::Scalar(value.into())];
        let mut fill = self.transfer_kernels.fill.borrow_mut();
        self.run(fill.get_or_insert_with(|| Compiled::new(self, fill_kernel())), tag, work_items, &operands)
    }

    /// Copies between two different buffers, as elements of type uint8 or uint32.
    pub fn copy_elements(
        self: &Rc<Self>,
        tag: usize,
        (to, offset): (&Block, usize),
        (from, bytes): (&Block, Range<usize>),
        dtype: DType,
    ) -> Result<(), Refusal> {
        let (place, work_items) = (offset..offset + bytes.len(), work_items_for(bytes.len() / dtype.size()));
        let operands = [Operand::Vector(to, place, dtype), Operand::Vector(from, bytes, dtype)];
        let kernels = &self.transfer_kernels;
        let mut copy = if dtype == DType::UInt8 { &kernels.copy_bytes } else { &kernels.copy_words }.borrow_mut();
        self.run(copy.get_or_insert_with(|| Compiled::new(self, copy_kernel(dtype))), tag, work_items, &operands)
    }

    /// Launches one of ndlab's own kernels, as part of the command `tag`.
    pub fn run(
        self: &Rc<Self>,
        compiled: &mut Compiled,
        tag: usize,
        work_items: usize,
        operands: &[Operand],
    ) -> Result<(), Refusal> {
        let layout = |operand: &Operand| match operand {
            Operand::Scalar(_) => ([0], [0], None),
            Operand::Vector(block, bytes, dtype) => {
                ([bytes.len() / dtype.size()], [dtype.size() as isize], Some((*block).clone()))
            }
        };
        let (shapes, strides, blocks): (Vec<_>, Vec<_>, Vec<_>) = operands.iter().map(layout).collect();
        let mut arguments = Vec::new();
        for ((operand, shape), strides) in operands.iter().zip(&shapes).zip(&strides) {
            arguments.push(match operand {
                Operand::Scalar(scalar) => Actual::Scalar(*scalar),
                Operand::Vector(block, bytes, dtype) => Actual::Array(View {
                    allocation: block.id,
                    allocation_bytes: block.buffer.size() as usize,
                    offset: bytes.start,
                    shape,
                    strides,
                    element_bytes: dtype.size(),
                }),
            });
        }
        let mut prepared = compiled.prepare(self, Grid::new(&[work_items as u64], None)?, &arguments)?;
        prepared.is_transfer = true;
        prepared.encode(self, &mut OwnBuffers::default(), &arguments, &blocks, tag)
    }
}

/// Builds a kernel of vectors (rank 1) and scalars. `body` gets the memory of each vector, in order.
pub(super) fn build_kernel(
    name: &str,
    parameters: &[(&str, DType, Option<usize>)],
    body: impl FnOnce(&mut Builder, &[Vector]),
) -> Rc<Kernel> {
    let (mut builder, mut memories, mut vectors) = (Builder::new(name), Arena::default(), Vec::new());
    for (parameter, &(name, dtype, _)) in parameters.iter().enumerate().filter(|(_, (.., rank))| rank.is_some()) {
        let space = Space::Global(parameter);
        let memory = memories.push(Memory { name: name.into(), span: Span::NONE, dtype, shape: Vec::new(), space });
        let extent = builder.emit(DType::Int32, Op::Input(Input::Extent { parameter, axis: 0 }));
        vectors.push(Vector { memory, name: name.into(), dtype, extent });
    }
    body(&mut builder, &vectors);
    let parameters =
        parameters.iter().map(|&(name, dtype, rank)| Parameter { name: name.into(), dtype, rank }).collect();
    Rc::new(Kernel {
        name: name.into(),
        span: Span::NONE,
        dialect: Dialect::C,
        parameters,
        memories,
        entry: builder.finish(),
    })
}

pub(super) struct Vector {
    memory: MemoryId,
    name: Rc<str>,
    dtype: DType,
    extent: Value,
}

impl Vector {
    pub fn at(&self, builder: &mut Builder, index: Value) -> Access {
        let axes = vec![Axis { index, extent: self.extent, stride: builder.constant(1), wraps: false }];
        Access { memory: self.memory, name: Rc::clone(&self.name), dtype: self.dtype, base: builder.constant(0), axes }
    }
}

fn work_items_for(elements: usize) -> usize {
    elements.div_ceil(ELEMENTS_PER_ITEM * GROUP) * GROUP
}

/// Stores what `element` gives for each index of `target`. Neighbouring work-items take neighbouring elements, and all
/// but the last few compute all of theirs before they store any.
fn fill_with(builder: &mut Builder, target: &Vector, element: &dyn Fn(&mut Builder, Value) -> Value) {
    let id = builder.grid(GridValue::GlobalId, 0);
    let block = builder.binary_with(BinaryOp::And, id, -(GROUP as i64));
    let skipped = builder.binary_with(BinaryOp::Mul, block, ELEMENTS_PER_ITEM as i64 - 1);
    let first = builder.binary(BinaryOp::Add, id, skipped);
    let indices: [Value; ELEMENTS_PER_ITEM] =
        std::array::from_fn(|turn| builder.binary_with(BinaryOp::Add, first, (turn * GROUP) as i64));
    let store = |builder: &mut Builder, index, value| {
        let access = target.at(builder, index);
        builder.push(Action::Store(access, value));
    };
    let inside = indices.map(|index| builder.compare(CompareOp::Lt, index, target.extent));
    let accept = builder.nested(|builder| {
        let values = indices.map(|index| element(builder, index));
        indices.into_iter().zip(values).for_each(|(index, value)| store(builder, index, value));
    });
    let reject = builder.nested(|builder| {
        for (index, is_inside) in indices.into_iter().zip(inside) {
            builder.when(is_inside, |builder| {
                let value = element(builder, index);
                store(builder, index, value);
            });
        }
    });
    builder.push(Action::If { condition: inside[ELEMENTS_PER_ITEM - 1], accept, reject });
}

fn fill_kernel() -> Rc<Kernel> {
    let parameters = [("words", DType::UInt32, Some(1)), ("value", DType::UInt32, None)];
    build_kernel("fill_words", &parameters, |builder, vectors| {
        let value = builder.emit(DType::UInt32, Op::Input(Input::Argument { parameter: 1, part: 0 }));
        fill_with(builder, &vectors[0], &|_, _| value);
    })
}

fn copy_kernel(dtype: DType) -> Rc<Kernel> {
    build_kernel("copy_elements", &[("to", dtype, Some(1)), ("from", dtype, Some(1))], |builder, vectors| {
        fill_with(builder, &vectors[0], &|builder, index| {
            let source = vectors[1].at(builder, index);
            builder.load(source)
        });
    })
}
