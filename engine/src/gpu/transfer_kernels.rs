//! The two kernels behind the fills and copies that a device has no command for.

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

/// One word for each work-item would not keep a fast card's memory busy.
const FILL_WORDS_PER_ITEM: usize = 8;

#[derive(Default)]
pub(super) struct TransferKernels {
    fill: RefCell<Option<Compiled>>,
    copy: RefCell<Option<Compiled>>,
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
        let work_items = (words.len() / 4).div_ceil(FILL_WORDS_PER_ITEM).next_multiple_of(256);
        let operands = [Operand::Vector(block, words, DType::UInt32), Operand::Scalar(value.into())];
        let mut fill = self.transfer_kernels.fill.borrow_mut();
        self.run(fill.get_or_insert_with(|| Compiled::new(self, fill_kernel())), tag, work_items, &operands)
    }

    /// Copies between two different buffers, a byte at a time.
    pub fn copy_bytes(
        self: &Rc<Self>,
        tag: usize,
        to: &Block,
        offset: usize,
        from: &Block,
        bytes: Range<usize>,
    ) -> Result<(), Refusal> {
        let count = bytes.len();
        let operands =
            [Operand::Vector(to, offset..offset + count, DType::UInt8), Operand::Vector(from, bytes, DType::UInt8)];
        let mut copy = self.transfer_kernels.copy.borrow_mut();
        self.run(copy.get_or_insert_with(|| Compiled::new(self, copy_kernel())), tag, count, &operands)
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
        let prepared = compiled.prepare(self, Grid::new(&[work_items as u64], None)?, &arguments)?;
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

fn fill_kernel() -> Rc<Kernel> {
    let parameters = [("words", DType::UInt32, Some(1)), ("value", DType::UInt32, None)];
    build_kernel("fill_words", &parameters, |builder, vectors| {
        let value = builder.emit(DType::UInt32, Op::Input(Input::Argument { parameter: 1, part: 0 }));
        let (mut index, step) = (builder.grid(GridValue::GlobalId, 0), builder.grid(GridValue::GlobalSize, 0));
        for _ in 0..FILL_WORDS_PER_ITEM {
            let inside = builder.compare(CompareOp::Lt, index, vectors[0].extent);
            builder.when(inside, |builder| {
                let word = vectors[0].at(builder, index);
                builder.push(Action::Store(word, value));
            });
            index = builder.binary(BinaryOp::Add, index, step);
        }
    })
}

fn copy_kernel() -> Rc<Kernel> {
    let parameters = [("to", DType::UInt8, Some(1)), ("from", DType::UInt8, Some(1))];
    build_kernel("copy_bytes", &parameters, |builder, vectors| {
        let index = builder.grid(GridValue::GlobalId, 0);
        let (to, from) = (vectors[0].at(builder, index), vectors[1].at(builder, index));
        let byte = builder.load(from);
        builder.push(Action::Store(to, byte));
    })
}
