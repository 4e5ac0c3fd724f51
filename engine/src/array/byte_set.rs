//! A set of the bytes of one allocation, such as those that have ever been written.

use std::ops::Range;

const WORD_BITS: usize = u64::BITS as usize;

/// A set of byte positions. It takes memory only while it is neither empty nor full.
#[derive(Clone, Debug)]
pub struct ByteSet {
    len: usize,
    missing: usize,
    bits: Vec<u64>,
}

impl ByteSet {
    pub fn all(len: usize) -> Self {
        Self { len, missing: 0, bits: Vec::new() }
    }

    pub fn none(len: usize) -> Self {
        Self { len, missing: len, bits: Vec::new() }
    }

    #[inline]
    pub fn is_all(&self) -> bool {
        self.missing == 0
    }

    #[inline]
    pub fn is_none(&self) -> bool {
        self.missing == self.len
    }

    /// Whether the byte at `position` has been written.
    #[inline]
    pub fn contains(&self, position: usize) -> bool {
        self.is_all() || self.bits.get(position / WORD_BITS).is_some_and(|word| word >> (position % WORD_BITS) & 1 == 1)
    }

    pub fn meets(&self, other: &Self) -> bool {
        let both = !self.is_none() && !other.is_none();
        both && (self.is_all() || other.is_all() || self.bits.iter().zip(&other.bits).any(|(a, b)| a & b != 0))
    }

    pub fn meets_range(&self, bytes: Range<usize>) -> bool {
        let bytes = bytes.start..bytes.end.min(self.len);
        if self.bits.is_empty() {
            return self.is_all() && !bytes.is_empty();
        }
        word_masks(bytes).any(|(word, mask)| self.bits[word] & mask != 0)
    }

    #[inline]
    pub fn insert(&mut self, bytes: Range<usize>) {
        if !self.is_all() {
            self.insert_missing(bytes.start..bytes.end.min(self.len));
        }
    }

    pub fn insert_all(&mut self) {
        *self = Self::all(self.len);
    }

    fn insert_missing(&mut self, bytes: Range<usize>) {
        if bytes.len() == self.len {
            return self.insert_all();
        }
        if self.bits.is_empty() {
            self.bits = vec![0; self.len.div_ceil(WORD_BITS)];
        }
        for (word, mask) in word_masks(bytes) {
            self.missing -= (mask & !self.bits[word]).count_ones() as usize;
            self.bits[word] |= mask;
        }
        if self.is_all() {
            self.bits = Vec::new();
        }
    }
}

/// Each word that holds some of `bytes`, with their bits in it.
#[inline]
fn word_masks(mut bytes: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    std::iter::from_fn(move || {
        let (word, shift) = (bytes.start / WORD_BITS, bytes.start % WORD_BITS);
        let count = (WORD_BITS - shift).min(bytes.len());
        bytes.start += count;
        (count > 0).then(|| (word, (u64::MAX >> (WORD_BITS - count)) << shift))
    })
}

#[cfg(test)]
mod tests {
    use super::ByteSet;

    #[test]
    fn overlapping_ranges_fill_the_set_exactly() {
        let mut written = ByteSet::none(200);
        written.insert(60..130);
        let members: Vec<usize> = (0..200).filter(|&position| written.contains(position)).collect();
        assert_eq!(members, (60..130).collect::<Vec<_>>());
        written.insert(0..100);
        written.insert(129..199);
        assert!(!written.is_all() && !written.is_none());
        written.insert(199..500);
        assert!(written.is_all());
    }
}
