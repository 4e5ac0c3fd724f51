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
        let mut position = bytes.start;
        while position < bytes.end {
            let shift = position % WORD_BITS;
            let count = (WORD_BITS - shift).min(bytes.end - position);
            let mask = (u64::MAX >> (WORD_BITS - count)) << shift;
            let word = &mut self.bits[position / WORD_BITS];
            self.missing -= (mask & !*word).count_ones() as usize;
            *word |= mask;
            position += count;
        }
        if self.is_all() {
            self.bits = Vec::new();
        }
    }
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
