//! Loads and stores of an element that may be part of a cell, or two cells.

use super::cell;
use crate::ir::*;
use crate::passes::small::{from_word, to_word};
use crate::scalar::{AtomicOp, BinaryOp, DType};

/// Element `index` of a memory, as if its cells had type `dtype`.
pub(super) struct Element<'a> {
    pub id: MemoryId,
    pub memory: &'a Memory,
    pub dtype: DType,
    pub index: Value,
}

impl Element<'_> {
    pub(super) fn cell(&self, number: Value) -> Access {
        cell(self.id, &self.memory.name, self.memory.dtype, number)
    }

    /// The two cells of a 64-bit element.
    pub(super) fn halves(&self, builder: &mut Builder) -> [Access; 2] {
        let low = builder.binary_with(BinaryOp::Mul, self.index, 2);
        let high = builder.binary_with(BinaryOp::Add, low, 1);
        [self.cell(low), self.cell(high)]
    }

    /// The cell of an 8- or 16-bit element, and how many bits up in it the element lies.
    fn part(&self, builder: &mut Builder) -> (Access, Value) {
        let per_word = 4 / self.dtype.size() as i64;
        let number = builder.binary_with(BinaryOp::ShrMasked, self.index, per_word.ilog2().into());
        let place = builder.binary_with(BinaryOp::And, self.index, per_word - 1);
        let shift = builder.binary_with(BinaryOp::Mul, place, 32 / per_word);
        (self.cell(number), builder.cast(shift, DType::UInt32))
    }

    fn part_mask(&self) -> u32 {
        (1 << (8 * self.dtype.size())) - 1
    }

    pub(super) fn load(&self, builder: &mut Builder) -> Value {
        if self.dtype.size() == self.memory.dtype.size() {
            let bits = builder.load(self.cell(self.index));
            return builder.bitcast(bits, self.dtype);
        }
        if self.dtype.size() == 8 {
            let [low, high] = self.halves(builder).map(|half| builder.load(half));
            return builder.join(low, high, self.dtype);
        }
        let (access, shift) = self.part(builder);
        let word = builder.load(access);
        let mut bits = builder.binary(BinaryOp::ShrMasked, word, shift);
        if self.dtype == DType::Bool {
            bits = builder.binary_with(BinaryOp::And, bits, self.part_mask().into());
        }
        from_word(builder, bits, self.dtype)
    }

    pub(super) fn store(&self, builder: &mut Builder, value: Value) {
        if self.dtype.size() == self.memory.dtype.size() {
            let bits = builder.bitcast(value, self.memory.dtype);
            return builder.push(Action::Store(self.cell(self.index), bits));
        }
        if self.dtype.size() == 8 {
            for (half, word) in self.halves(builder).into_iter().zip(builder.halves(value)) {
                builder.push(Action::Store(half, word));
            }
            return;
        }
        let (access, shift) = self.part(builder);
        let [bits, mask] = [to_word(builder, value), builder.constant(self.part_mask())]
            .map(|word| builder.binary(BinaryOp::ShlMasked, word, shift));
        let others = builder.not(mask);
        if self.memory.space == Space::Private {
            let word = builder.load(access.clone());
            let cleared = builder.binary(BinaryOp::And, word, others);
            let word = builder.binary(BinaryOp::Or, cleared, bits);
            return builder.push(Action::Store(access, word));
        }
        // A neighbour may be writing the same word. Bits that stay set are never cleared, so equal writes agree.
        let kept = builder.binary(BinaryOp::Or, others, bits);
        builder.atomic(AtomicOp::And, access.clone(), kept, None);
        builder.atomic(AtomicOp::Or, access, bits, None);
    }
}
