//! What is remembered about each cell of a memory, so that a race is found whichever side of it runs first.
//!
//! A shadow has one *plane* for each class of access, such as "the reads of line 12". For each cell a plane keeps
//! witnesses: enough past accesses that, if any past access of the class races with a new one, a witness does too.
//! While only barriers order accesses, two witnesses suffice: two of different groups, which nothing can be ordered
//! after, or else two of different work-items since the last barrier. Warp barriers and locks need a crowd.

use rustc_hash::FxHashMap;

use super::stamp::{Layout, Stamp};
use crate::sim::program::Touch;
use crate::source::limits;

/// Cells whose stamps are allocated together, when the first of them is touched.
const PAGE: usize = 512;

/// The access being made, and what is ordered before it.
#[derive(Clone, Copy)]
pub(super) struct Viewpoint<'a> {
    pub layout: Layout,
    pub stamp: Stamp,
    /// The group's accesses below this came before its last barrier.
    pub barrier: Stamp,
    /// Whether a warp barrier or a lock puts an access before this one. `None` if the kernel has neither.
    pub follows: Option<&'a dyn Fn(Stamp, Stamp) -> bool>,
}

impl Viewpoint<'_> {
    #[inline(always)]
    fn is_concurrent(&self, earlier: Stamp) -> bool {
        !earlier.is_empty()
            && (!self.layout.same_group(earlier, self.stamp)
                || earlier > self.barrier && !self.layout.same_item(earlier, self.stamp))
            && !self.follows.is_some_and(|follows| follows(self.stamp, earlier))
    }
}

/// An earlier access that races with the one being made.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conflict {
    pub earlier: Stamp,
    /// Both are plain writes of one value.
    pub equal_writes: bool,
}

#[derive(Clone)]
pub(super) struct Shadow {
    planes: Vec<Plane>,
}

#[derive(Clone)]
struct Plane {
    touch: Touch,
    first: Pages,
    second: Pages,
    crowds: FxHashMap<usize, Vec<Stamp>>,
}

#[derive(Clone, Default)]
struct Pages(Vec<Option<Box<[Stamp; PAGE]>>>);

impl Pages {
    #[inline(always)]
    fn get(&self, cell: usize) -> Stamp {
        match self.0.get(cell / PAGE) {
            Some(Some(page)) => page[cell % PAGE],
            _ => Stamp::EMPTY,
        }
    }

    #[inline(always)]
    fn entry(&mut self, cell: usize) -> &mut Stamp {
        if !matches!(self.0.get(cell / PAGE), Some(Some(_))) {
            self.reserve(cell / PAGE);
        }
        &mut self.0[cell / PAGE].get_or_insert_with(blank_page)[cell % PAGE]
    }

    #[cold]
    fn reserve(&mut self, page: usize) {
        if self.0.len() <= page {
            self.0.resize(page + 1, None);
        }
    }

    #[inline(always)]
    fn outdate(&mut self, cell: usize) {
        if let Some(Some(page)) = self.0.get_mut(cell / PAGE) {
            page[cell % PAGE].outdate();
        }
    }

    fn clear(&mut self) {
        self.0.iter_mut().flatten().for_each(|page| page.fill(Stamp::EMPTY));
    }
}

#[cold]
fn blank_page() -> Box<[Stamp; PAGE]> {
    Box::new([Stamp::EMPTY; PAGE])
}

impl Shadow {
    pub fn new(planes: impl IntoIterator<Item = Touch>) -> Shadow {
        let plane = |touch| Plane { touch, first: Pages::default(), second: Pages::default(), crowds: <_>::default() };
        Shadow { planes: planes.into_iter().map(plane).collect() }
    }

    /// Forgets every access.
    pub fn clear(&mut self) {
        for plane in &mut self.planes {
            plane.first.clear();
            plane.second.clear();
            plane.crowds.clear();
        }
    }

    /// Records an access of class `plane`, which `changes` the cell's value or not, and lists what it races with.
    #[inline(always)]
    pub fn access(&mut self, cell: usize, plane: usize, changes: bool, view: &Viewpoint, found: &mut Vec<Conflict>) {
        let touch = self.planes[plane].touch;
        for other in &mut self.planes {
            if !touch.can_race_with(other.touch) {
                continue;
            }
            let first = other.first.get(cell);
            if first.is_empty() {
                continue;
            }
            if changes && other.touch == Touch::Write {
                other.outdate(cell);
            }
            let second = other.second.get(cell);
            if view.follows.is_some() || view.is_concurrent(first) || view.is_concurrent(second) {
                other.list_conflicts(cell, touch, view, found);
            }
        }
        self.planes[plane].record(cell, view);
    }
}

impl Plane {
    #[inline(always)]
    fn outdate(&mut self, cell: usize) {
        self.first.outdate(cell);
        self.second.outdate(cell);
        if !self.crowds.is_empty() {
            self.crowds.get_mut(&cell).into_iter().flatten().for_each(Stamp::outdate);
        }
    }

    #[inline(never)]
    fn list_conflicts(&self, cell: usize, touch: Touch, view: &Viewpoint, found: &mut Vec<Conflict>) {
        let crowd = self.crowds.get(&cell).into_iter().flatten().copied();
        for earlier in [self.first.get(cell), self.second.get(cell)].into_iter().chain(crowd) {
            if view.is_concurrent(earlier) {
                let writes = touch == Touch::Write && self.touch == Touch::Write;
                found.push(Conflict { earlier, equal_writes: writes && !view.layout.is_outdated(earlier, view.stamp) });
            }
        }
    }

    #[inline(always)]
    fn record(&mut self, cell: usize, view: &Viewpoint) {
        let layout = view.layout;
        let first = self.first.entry(cell);
        if !view.is_concurrent(*first) {
            *first = layout.succeed(*first, view.stamp);
        } else if view.follows.is_some() {
            self.join_crowd(cell, view);
        } else {
            let within_group = layout.same_group(*first, view.stamp);
            let second = self.second.entry(cell);
            if !within_group || second.is_empty() || layout.same_group(*second, view.stamp) {
                *second = view.stamp;
            }
        }
    }

    #[inline(never)]
    fn join_crowd(&mut self, cell: usize, view: &Viewpoint) {
        let crowd = self.crowds.entry(cell).or_default();
        crowd.retain(|&earlier| view.is_concurrent(earlier));
        if crowd.len() == limits::RACE_WITNESSES {
            // The oldest and the newest are the likeliest to be left unordered.
            crowd.remove(limits::RACE_WITNESSES / 2);
        }
        crowd.push(view.stamp);
    }
}
