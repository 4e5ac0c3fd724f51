//! Whether a statement on whole arrays overwrites an operand. NumPy would copy it first, and a kernel cannot.

use super::{Lowering, unsupported};
use crate::front::python::SharedWork;
use crate::front::python::value::View;
use crate::ir::{self, Space};
use crate::scalar::{BinaryOp, CompareOp};
use crate::source::{Diagnostic, Result};

pub(super) fn may_share(a: &View, b: &View) -> bool {
    a.memories.iter().any(|memory| b.memories.contains(memory))
}

fn needs_a_copy(message: &str) -> Diagnostic {
    unsupported(message)
        .note("NumPy would make a temporary copy, and a kernel cannot allocate one")
        .help("write the loop yourself")
}

impl Lowering<'_> {
    /// Whether `source` overlaps `target` from behind, as in `a[1:] = a[:-1]`, and whether from ahead.
    pub(super) fn side_of(&mut self, target: &View, source: &View) -> Result<Option<[ir::Value; 2]>> {
        self.note_arguments(target, source);
        if !may_share(target, source) {
            return Ok(None);
        }
        let strides = |view: &View| view.axes().rev().map(|axis| axis.stride).take(source.rank()).collect::<Vec<_>>();
        if strides(target) != strides(source) {
            return Err(needs_a_copy("a kernel cannot copy between two parts of one array that have different steps"));
        }
        let Some(axis) = target.axes().next().filter(|_| source.base != target.base) else { return Ok(None) };
        let is_rising = self.builder.compare_with(CompareOp::Gt, axis.stride, 0);
        let overlaps = self.overlap(target, source);
        let [above, below] =
            [CompareOp::Gt, CompareOp::Lt].map(|op| self.builder.compare(op, target.base, source.base));
        Ok(Some([(above, below), (below, above)].map(|(if_rising, if_falling)| {
            let side = self.builder.select(is_rising, if_rising, if_falling);
            self.builder.binary(BinaryOp::And, overlaps, side)
        })))
    }

    /// Refuses to write `row` over a `part` of an operand that a later row reads again.
    pub(super) fn protect(&mut self, row: &View, part: &View, is_needed_again: ir::Value, is_copy: bool) {
        let mut overlaps = self.overlap(row, part);
        // As in `m[:] = m[0]`, a part that is copied onto itself stays as it is.
        if is_copy {
            let is_moved = self.builder.compare(CompareOp::Ne, row.base, part.base);
            overlaps = self.builder.binary(BinaryOp::And, overlaps, is_moved);
        }
        let is_spoilt = self.builder.binary(BinaryOp::And, is_needed_again, overlaps);
        self.refuse_overwriting(is_spoilt);
    }

    /// Exact for single elements and for rows of one step. Larger views overlap if their spans do.
    fn overlap(&mut self, a: &View, b: &View) -> ir::Value {
        let ([a_low, a_high], [b_low, b_high]) = (self.span_of(a), self.span_of(b));
        let builder = &mut self.builder;
        let mut tests =
            vec![builder.compare(CompareOp::Le, a_low, b_high), builder.compare(CompareOp::Le, b_low, a_high)];
        if a.memories == b.memories {
            tests.push(builder.compare(CompareOp::Eq, a.selector, b.selector));
        }
        if let Some(axis) = a.axes().next().filter(|_| a.rank() == 1) {
            let distance = builder.binary(BinaryOp::Sub, a.base, b.base);
            let rest = builder.binary(BinaryOp::Rem, distance, axis.stride);
            tests.push(builder.compare_with(CompareOp::Eq, rest, 0));
        }
        let always = builder.constant(true);
        tests.into_iter().fold(always, |all, test| builder.binary(BinaryOp::And, all, test))
    }

    /// The lowest and the highest offset of its elements.
    fn span_of(&mut self, view: &View) -> [ir::Value; 2] {
        let builder = &mut self.builder;
        view.axes().fold([view.base; 2], |[low, high], axis| {
            let steps = builder.binary_with(BinaryOp::Sub, axis.extent, 1);
            let reach = builder.binary(BinaryOp::Mul, steps, axis.stride);
            [(low, BinaryOp::Min), (high, BinaryOp::Max)].map(|(end, op)| {
                let further = builder.binary_with(op, reach, 0);
                builder.binary(BinaryOp::Add, end, further)
            })
        })
    }

    pub(super) fn refuse_overwriting(&mut self, happens: ir::Value) {
        let is_safe = self.builder.not(happens);
        self.require(is_safe, needs_a_copy("this line overwrites elements that it has yet to read"), &[]);
    }

    /// Only a launch shows whether two arguments share memory.
    fn note_arguments(&mut self, target: &View, source: &View) {
        let argument = |&memory: &ir::MemoryId| match self.inference.memories[memory].space {
            Space::Global(position) => Some(position),
            _ => None,
        };
        for written in target.memories.iter().filter_map(argument) {
            for read in source.memories.iter().filter_map(argument).filter(|&read| read != written) {
                self.shared_work.push(SharedWork { span: self.statement, arguments: [written, read] });
            }
        }
    }
}
