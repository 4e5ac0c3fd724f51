//! Streams an array's elements, in C order, as small packed chunks of a chosen dtype.
//!
//! Inner loops therefore see only contiguous slices of a few types, whatever the layout and dtype of their operands.

use super::Array;
use super::convert::{Converter, Scratch};
use super::shape::merge_axes;
use crate::scalar::DType;

/// Elements in a chunk: a few chunks fit in the first-level cache.
pub const CHUNK: usize = 1024;

/// The lengths of the chunks that make up `count` elements.
pub fn chunk_lengths(count: usize) -> impl Iterator<Item = usize> {
    (0..count).step_by(CHUNK).map(move |done| CHUNK.min(count - done))
}

/// A place in the C-order walk over a layout. After the last element it starts again.
pub(super) struct Walk {
    /// Extent, stride and current index of each outer axis.
    outer: Vec<(usize, isize, usize)>,
    run: usize,
    stride: isize,
    done: usize,
    run_start: usize,
    itemsize: usize,
}

impl Walk {
    pub fn new(array: &Array) -> Self {
        let mut axes = merge_axes(array.shape(), array.strides());
        let (run, stride) = axes.pop().unwrap_or((1, 0));
        let outer = axes.into_iter().map(|(extent, stride)| (extent, stride, 0)).collect();
        Self { outer, run, stride, done: 0, run_start: array.offset(), itemsize: array.itemsize() }
    }

    /// Passes over at most `most` evenly spaced elements, giving the first one's position and their number.
    fn advance(&mut self, most: usize) -> (usize, usize) {
        let position = self.run_start.wrapping_add_signed(self.done as isize * self.stride);
        let count = most.min(self.run - self.done);
        self.done += count;
        if self.done == self.run {
            self.done = 0;
            for (extent, stride, index) in self.outer.iter_mut().rev() {
                *index += 1;
                if index < extent {
                    self.run_start = self.run_start.wrapping_add_signed(*stride);
                    break;
                }
                *index = 0;
                self.run_start = self.run_start.wrapping_add_signed(-*stride * (*extent as isize - 1));
            }
        }
        (position, count)
    }

    /// Passes over the next `count` elements if they are packed together, giving their bytes.
    fn advance_packed(&mut self, count: usize) -> Option<std::ops::Range<usize>> {
        let packed = count == 1 || (self.stride == self.itemsize as isize && count <= self.run - self.done);
        packed.then(|| {
            let start = self.advance(count).0;
            start..start + count * self.itemsize
        })
    }

    /// Packs the next elements, which lie `shift` bytes beyond their place in the layout.
    pub fn gather(&mut self, bytes: &[u8], shift: isize, mut packed: &mut [u8]) {
        while !packed.is_empty() {
            let (position, count) = self.advance(packed.len() / self.itemsize);
            let (part, rest) = packed.split_at_mut(count * self.itemsize);
            let source = (position.wrapping_add_signed(shift), self.stride);
            copy_spaced(self.itemsize, count, bytes, source, part, (0, self.itemsize as isize));
            packed = rest;
        }
    }

    /// The reverse of [`Walk::gather`].
    pub fn scatter(&mut self, bytes: &mut [u8], shift: isize, mut packed: &[u8]) {
        while !packed.is_empty() {
            let (position, count) = self.advance(packed.len() / self.itemsize);
            let (part, rest) = packed.split_at(count * self.itemsize);
            let target = (position.wrapping_add_signed(shift), self.stride);
            copy_spaced(self.itemsize, count, part, (0, self.itemsize as isize), bytes, target);
            packed = rest;
        }
    }
}

/// A first position and a stride.
type Spacing = (usize, isize);

fn copy_spaced(itemsize: usize, count: usize, source: &[u8], from: Spacing, target: &mut [u8], to: Spacing) {
    fn sized<const N: usize>(count: usize, source: &[u8], mut from: Spacing, target: &mut [u8], mut to: Spacing) {
        for _ in 0..count {
            target[to.0..to.0 + N].copy_from_slice(&source[from.0..from.0 + N]);
            from.0 = from.0.wrapping_add_signed(from.1);
            to.0 = to.0.wrapping_add_signed(to.1);
        }
    }
    match itemsize {
        _ if from.1 == to.1 && count > 2 => {
            let len = count * itemsize;
            target[to.0..to.0 + len].copy_from_slice(&source[from.0..from.0 + len]);
        }
        1 => sized::<1>(count, source, from, target, to),
        2 => sized::<2>(count, source, from, target, to),
        4 => sized::<4>(count, source, from, target, to),
        8 => sized::<8>(count, source, from, target, to),
        _ => sized::<16>(count, source, from, target, to),
    }
}

/// Reads an array. It holds no borrow, so each call is given the storage's bytes.
pub struct Reader {
    walk: Walk,
    converter: Converter,
    wanted_size: usize,
    gathered: Scratch,
    converted: Scratch,
    /// How many copies of a broadcast scalar are already in `converted`.
    repeated: usize,
}

impl Reader {
    pub fn new(array: &Array, wanted: DType) -> Self {
        Self {
            walk: Walk::new(array),
            converter: Converter::new(array.dtype(), &[wanted]),
            wanted_size: wanted.size(),
            gathered: Scratch::default(),
            converted: Scratch::default(),
            repeated: 0,
        }
    }

    /// The next `count` elements, at least one, straight from `bytes` where they need no change.
    pub fn next<'a>(&'a mut self, bytes: &'a [u8], count: usize) -> &'a [u8] {
        if self.converter.is_identity()
            && let Some(range) = self.walk.advance_packed(count)
        {
            return &bytes[range];
        }
        self.next_copied(bytes, count)
    }

    /// Like [`Reader::next`], but lets go of `bytes`.
    pub fn next_copied(&mut self, bytes: &[u8], count: usize) -> &[u8] {
        if count > self.repeated {
            let mut converted = std::mem::take(&mut self.converted);
            self.next_into(bytes, converted.bytes(count * self.wanted_size));
            self.converted = converted;
            if self.walk.stride == 0 && self.walk.outer.is_empty() {
                self.repeated = count;
            }
        }
        self.converted.bytes(count * self.wanted_size)
    }

    /// Fills `target` with the next elements.
    pub fn next_into(&mut self, bytes: &[u8], target: &mut [u8]) {
        let count = target.len() / self.wanted_size;
        if let Some(range) = self.walk.advance_packed(count) {
            self.converter.convert(&bytes[range], target);
        } else if self.converter.is_identity() {
            self.walk.gather(bytes, 0, target);
        } else {
            let gathered = self.gathered.bytes(count * self.walk.itemsize);
            self.walk.gather(bytes, 0, gathered);
            self.converter.convert(gathered, target);
        }
    }
}

/// Writes an array.
pub struct Writer {
    walk: Walk,
    converter: Converter,
    given_size: usize,
    given: Scratch,
    converted: Scratch,
}

impl Writer {
    /// Takes elements as `given`, and rounds or wraps them to `meant` on their way to the array's dtype.
    pub fn new(array: &Array, given: DType, meant: DType) -> Self {
        Self {
            walk: Walk::new(array),
            converter: Converter::new(given, &[meant, array.dtype()]),
            given_size: given.size(),
            given: Scratch::default(),
            converted: Scratch::default(),
        }
    }

    /// Stores the next `count` elements, at least one, as `fill` makes them.
    pub fn put(&mut self, bytes: &mut [u8], count: usize, fill: &mut dyn FnMut(&mut [u8])) {
        let place = self.walk.advance_packed(count);
        if self.converter.is_identity()
            && let Some(range) = place
        {
            return fill(&mut bytes[range]);
        }
        let given = self.given.bytes(count * self.given_size);
        fill(given);
        match place {
            Some(range) => self.converter.convert(given, &mut bytes[range]),
            None if self.converter.is_identity() => self.walk.scatter(bytes, 0, given),
            None => {
                let converted = self.converted.bytes(count * self.walk.itemsize);
                self.converter.convert(given, converted);
                self.walk.scatter(bytes, 0, converted);
            }
        }
    }
}
