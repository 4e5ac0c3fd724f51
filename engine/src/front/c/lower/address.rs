//! Where a pointer points, and arithmetic on that.

use std::collections::BTreeSet;

use super::Lowerer;
use super::facts::{ObjectId, Targets, gcd};
use crate::ir::Value;
use crate::scalar::{BinaryOp, CompareOp, DType};

/// Byte `index * stride + offset` of an object, plus each of the `inner` subscripts.
#[derive(Clone)]
pub(super) struct Address {
    pub objects: BTreeSet<ObjectId>,
    /// The int32 number of the one among `objects`.
    pub selector: Value,
    /// int32, uint32 or int64. It is checked against the whole object.
    pub index: Value,
    /// 0 while nothing has been indexed.
    pub stride: u32,
    pub inner: Vec<Subscript>,
    pub offset: u32,
}

/// An index into an array within an element, as `j` is in `tile[i][j]`.
#[derive(Clone, Copy)]
pub(super) struct Subscript {
    pub index: Value,
    pub length: u32,
    pub stride: u32,
}

impl Address {
    /// The most bytes that every step of it is a multiple of.
    pub fn unit(&self) -> u32 {
        self.inner.iter().fold(gcd(self.stride, self.offset), |unit, subscript| gcd(unit, subscript.stride))
    }

    pub fn targets(&self) -> Targets {
        Targets { objects: self.objects.clone(), unit: self.unit() }
    }

    pub fn moved(&self, bytes: u32) -> Address {
        Address { offset: self.offset.saturating_add(bytes), ..self.clone() }
    }

    pub fn only_object(&self) -> Option<ObjectId> {
        self.objects.first().copied().filter(|_| self.objects.len() == 1)
    }
}

impl Lowerer<'_> {
    pub(super) fn start_of(&mut self, id: ObjectId) -> Address {
        let (selector, index) = (self.builder.constant(id.0 as i32), self.builder.constant(0));
        Address { objects: [id].into(), selector, index, stride: 0, inner: vec![], offset: 0 }
    }

    pub(super) fn null(&mut self) -> Address {
        self.start_of(ObjectId::NULL)
    }

    /// The same byte as one index that counts in `unit`, which divides the address's own unit.
    pub(super) fn rescale(&mut self, address: &Address, unit: u32) -> Address {
        let Some(offset) = address.offset.checked_div(unit) else { return address.clone() };
        let mut index = self.builder.constant(offset as i32);
        let steps = address.inner.iter().map(|subscript| (subscript.index, subscript.stride));
        for (count, stride) in [(address.index, address.stride)].into_iter().chain(steps) {
            index = self.add_scaled(index, count, stride / unit);
        }
        Address { index, stride: unit, inner: vec![], offset: 0, ..address.clone() }
    }

    /// A pointer that is kept may roam over the whole object, as `&tile[0][0]` often does.
    pub(super) fn flatten(&mut self, address: &Address) -> Address {
        if address.inner.is_empty() { address.clone() } else { self.rescale(address, address.unit()) }
    }

    /// `count` elements of `size` bytes further on.
    pub(super) fn advance(&mut self, address: &Address, count: Value, size: u32) -> Address {
        // A `size_t` that has wrapped below zero steps backwards, as it does in a 64-bit address.
        let count = match self.builder.dtype(count) {
            DType::UInt64 => self.builder.cast(count, DType::Int64),
            dtype if dtype.size() < 4 => self.builder.cast(count, DType::Int32),
            _ => count,
        };
        let mut address = address.clone();
        if let Some(last) = address.inner.last_mut().filter(|last| last.stride == size) {
            last.index = self.add_scaled(last.index, count, 1);
            return address;
        }
        if self.integer_of(address.index) == Some(0) {
            address.stride = 0;
        }
        address = self.rescale(&address, gcd(address.unit(), size));
        Address { index: self.add_scaled(address.index, count, size / address.stride.max(1)), ..address }
    }

    /// `base + count * factor`, in 64 bits if there is anything to compute.
    fn add_scaled(&mut self, base: Value, count: Value, factor: u32) -> Value {
        if factor == 0 || self.integer_of(count) == Some(0) {
            return base;
        }
        if factor == 1 && self.integer_of(base) == Some(0) {
            return count;
        }
        let [base, count] = [base, count].map(|value| self.builder.cast(value, DType::Int64));
        let distance = self.builder.binary_with(BinaryOp::Mul, count, factor.into());
        self.builder.binary(BinaryOp::Add, base, distance)
    }

    /// The selector and the int64 index with which `address` is kept among `targets`.
    pub(super) fn encode(&mut self, address: &Address, targets: &Targets) -> [Value; 2] {
        let index = self.rescale(address, targets.unit).index;
        [address.selector, self.builder.cast(index, DType::Int64)]
    }

    pub(super) fn decode(&mut self, [selector, index]: [Value; 2], targets: Targets) -> Address {
        let start = self.start_of(targets.objects.first().copied().unwrap_or(ObjectId::NULL));
        let start =
            if targets.objects.len() > 1 { Address { objects: targets.objects, selector, ..start } } else { start };
        if targets.unit == 0 { start } else { Address { index, stride: targets.unit, ..start } }
    }

    /// Both indices, in int64, and the unit that they share.
    fn side_by_side(&mut self, pair: [&Address; 2], size: u32) -> ([Value; 2], u32) {
        let targets = Targets { unit: gcd(gcd(pair[0].unit(), pair[1].unit()), size), ..Targets::default() };
        (pair.map(|address| self.encode(address, &targets)[1]), targets.unit)
    }

    pub(super) fn compare_addresses(&mut self, op: CompareOp, a: &Address, b: &Address) -> Value {
        let ([first, second], _) = self.side_by_side([a, b], 0);
        let is_same_object = self.builder.compare(CompareOp::Eq, a.selector, b.selector);
        let within = self.builder.compare(op, first, second);
        let between = self.builder.compare(op, a.selector, b.selector);
        self.builder.select(is_same_object, within, between)
    }

    /// `a - b`, in elements of `size` bytes.
    pub(super) fn distance(&mut self, a: &Address, b: &Address, size: u32) -> Value {
        let ([first, second], unit) = self.side_by_side([a, b], size);
        let units = self.builder.binary(BinaryOp::Sub, first, second);
        self.builder.binary_with(BinaryOp::Div, units, (size / unit.max(1)).into())
    }
}
