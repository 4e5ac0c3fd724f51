//! What one access by a warp costs, as on NVIDIA's GPUs.

use crate::sim::lanes::{self, WIDTH, each};
use crate::sim::observer::Accessed;

/// Global memory moves in aligned pieces of this many bytes.
const SEGMENT_BYTES: usize = 32;

/// Local memory has this many banks, each of which serves one word in a pass.
const BANKS: usize = 32;
const WORD_BYTES: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Request {
    /// The distinct cells that the lanes touch.
    pub cells: u32,
    pub cost: u32,
    pub least_cost: u32,
    first_offset: usize,
}

impl Request {
    /// The cost is the number of segments.
    pub fn of_segments(access: &Accessed) -> Request {
        let (cells, segments) = distinct(access, SEGMENT_BYTES, |_| {});
        Request::new(access, cells, segments, (cells * access.site.dtype.size()).div_ceil(SEGMENT_BYTES))
    }

    /// The cost is the number of passes: the most words that one bank must serve. Lanes that want one word share it.
    pub fn of_banks(access: &Accessed) -> Request {
        let (mut served, words_of_cell) = ([0; BANKS], access.site.dtype.size().div_ceil(WORD_BYTES));
        let (cells, first_words) = distinct(access, WORD_BYTES, |first| {
            (first..first + words_of_cell).for_each(|word| served[word % BANKS] += 1);
        });
        Request::new(
            access,
            cells,
            served.into_iter().max().unwrap_or(0),
            (first_words * words_of_cell).div_ceil(BANKS),
        )
    }

    fn new(access: &Accessed, cells: usize, cost: usize, least_cost: usize) -> Request {
        let first_offset = access.offsets[lanes::first(access.mask)];
        Request { first_offset, cells: cells as u32, cost: cost as u32, least_cost: least_cost.min(cost) as u32 }
    }

    /// Which of two makes the better example, whichever ran first.
    pub fn rank(self) -> impl Ord {
        (self.excess(), self.cells, std::cmp::Reverse(self.first_offset))
    }

    pub fn excess(self) -> u32 {
        self.cost - self.least_cost
    }
}

/// Visits the number of each piece of `piece_bytes` in which a cell starts. Counts the cells, and the pieces.
#[inline(always)]
fn distinct(access: &Accessed, piece_bytes: usize, mut visit: impl FnMut(usize)) -> (usize, usize) {
    let (mut offsets, mut count) = ([0; WIDTH], 0);
    each(access.mask, |lane| {
        offsets[count] = access.offsets[lane];
        count += 1;
    });
    offsets[..count].sort_unstable();
    let (mut cells, mut pieces, mut last) = (0, 0, usize::MAX);
    for &offset in &offsets[..count] {
        cells += usize::from(offset != last);
        if offset / piece_bytes != last / piece_bytes {
            pieces += 1;
            visit(offset / piece_bytes);
        }
        last = offset;
    }
    (cells, pieces)
}
