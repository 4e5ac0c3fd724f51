//! What is remembered about each cell of a memory, so that a race is found whichever side of it runs first.
//!
//! A shadow has one *plane* for each class of access, such as "the reads of line 12". For each cell a plane keeps
//! witnesses: enough past accesses that, if any past access of the class races with a new one, a witness does too.
//! While only barriers order accesses, two witnesses suffice: two of different groups, which nothing can be ordered
//! after, or else two of different work-items since the last barrier. Warp barriers and locks need a crowd.

use rustc_hash::FxHashMap;

use super::stamp::{Layout, Stamp};
use crate::sim::lanes::{Mask, WIDTH, each, first, lanes};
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

    /// That of a lane, where this is lane 0's.
    #[inline(always)]
    fn of_lane(&self, lane: usize) -> Self {
        Viewpoint { stamp: self.layout.with_item(self.stamp, lane as u32), ..*self }
    }
}

/// What the lanes of a wave touch at once.
pub(super) struct Cells {
    pub mask: Mask,
    pub numbers: [usize; WIDTH],
    /// The lanes that leave another value than they found.
    pub changing: Mask,
}

impl Cells {
    #[inline(always)]
    fn are_on_one_page(&self) -> bool {
        let (one, mut differences) = (self.numbers[first(self.mask)], 0);
        each(self.mask, |lane| differences |= self.numbers[lane] ^ one);
        differences < PAGE
    }
}

/// An earlier access that races with that of a lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conflict {
    pub lane: usize,
    pub earlier: Stamp,
    /// Both are plain writes of one value.
    pub equal_writes: bool,
}

#[derive(Clone)]
pub(super) struct Shadow {
    planes: Vec<Plane>,
    /// Whether one group has it to itself, so that nothing before its last barrier matters.
    is_local: bool,
}

#[derive(Clone)]
struct Plane {
    touch: Touch,
    latest: Stamp,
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
    fn page_of(&mut self, cell: usize) -> &mut [Stamp; PAGE] {
        if self.0.len() <= cell / PAGE {
            self.reserve(cell / PAGE);
        }
        match &mut self.0[cell / PAGE] {
            Some(page) => page,
            absent => absent.insert(blank_page()),
        }
    }

    #[inline(always)]
    fn entry(&mut self, cell: usize) -> &mut Stamp {
        &mut self.page_of(cell)[cell % PAGE]
    }

    #[cold]
    fn reserve(&mut self, page: usize) {
        self.0.resize(page + 1, None);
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
    pub fn new(planes: impl IntoIterator<Item = Touch>, is_local: bool) -> Shadow {
        let (first, second, crowds) = (Pages::default, Pages::default, FxHashMap::default);
        let plane = |touch| Plane { touch, latest: Stamp::EMPTY, first: first(), second: second(), crowds: crowds() };
        Shadow { planes: planes.into_iter().map(plane).collect(), is_local }
    }

    /// Forgets every access.
    pub fn clear(&mut self) {
        for plane in &mut self.planes {
            plane.latest = Stamp::EMPTY;
            plane.first.clear();
            plane.second.clear();
            plane.crowds.clear();
        }
    }

    /// Records accesses of class `plane`, and lists what they race with. `view` is that of lane 0.
    pub fn access(&mut self, cells: &Cells, plane: usize, view: &Viewpoint, found: &mut Vec<Conflict>) {
        match view.follows {
            Some(_) => self.access_planes(cells, plane, view, found),
            // A copy of the loops in which there is no test for it.
            None => self.access_planes(cells, plane, &Viewpoint { follows: None, ..*view }, found),
        }
    }

    #[inline(always)]
    fn access_planes(&mut self, cells: &Cells, plane: usize, view: &Viewpoint, found: &mut Vec<Conflict>) {
        let (touch, horizon) = (self.planes[plane].touch, if self.is_local { view.barrier } else { Stamp::EMPTY });
        for (index, other) in self.planes.iter_mut().enumerate() {
            if index != plane && touch.can_race_with(other.touch) && other.latest > horizon {
                for lane in lanes(cells.mask) {
                    other.test(cells, lane, touch, &view.of_lane(lane), found);
                }
            }
        }
        let own = &mut self.planes[plane];
        own.latest = view.stamp;
        if self.is_local && touch != Touch::Write && view.follows.is_none() && cells.are_on_one_page() {
            return own.record_in_group(cells, view);
        }
        for lane in lanes(cells.mask) {
            let view = view.of_lane(lane);
            if touch == Touch::Write {
                own.test(cells, lane, touch, &view, found);
            }
            own.record(cells.numbers[lane], &view);
        }
    }
}

impl Plane {
    #[inline(always)]
    fn test(&mut self, cells: &Cells, lane: usize, touch: Touch, view: &Viewpoint, found: &mut Vec<Conflict>) {
        let cell = cells.numbers[lane];
        let first = self.first.get(cell);
        if first.is_empty() {
            return;
        }
        if cells.changing >> lane & 1 == 1 && self.touch == Touch::Write {
            self.outdate(cell);
        }
        if view.follows.is_some() || view.is_concurrent(first) || view.is_concurrent(self.second.get(cell)) {
            self.list_conflicts(cell, lane, touch, *view, found);
        }
    }

    #[inline(always)]
    fn outdate(&mut self, cell: usize) {
        self.first.outdate(cell);
        self.second.outdate(cell);
        if !self.crowds.is_empty() {
            self.crowds.get_mut(&cell).into_iter().flatten().for_each(Stamp::outdate);
        }
    }

    #[inline(never)]
    fn list_conflicts(&self, cell: usize, lane: usize, touch: Touch, view: Viewpoint, found: &mut Vec<Conflict>) {
        let crowd = self.crowds.get(&cell).into_iter().flatten().copied();
        for earlier in [self.first.get(cell), self.second.get(cell)].into_iter().chain(crowd) {
            if view.is_concurrent(earlier) {
                let writes = touch == Touch::Write && self.touch == Touch::Write;
                found.push(Conflict {
                    lane,
                    earlier,
                    equal_writes: writes && !view.layout.is_outdated(earlier, view.stamp),
                });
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
            self.join_crowd(cell, *view);
        } else {
            let within_group = layout.same_group(*first, view.stamp);
            let second = self.second.entry(cell);
            if !within_group || second.is_empty() || layout.same_group(*second, view.stamp) {
                *second = view.stamp;
            }
        }
    }

    /// As `record`, for a wave's reads or atomics on one page of local memory, which tiled kernels do most.
    #[inline(never)]
    fn record_in_group(&mut self, cells: &Cells, view: &Viewpoint) {
        let one = cells.numbers[first(cells.mask)];
        let (firsts, seconds) = (self.first.page_of(one), self.second.page_of(one));
        let Viewpoint { layout, stamp, barrier, .. } = *view;
        for lane in lanes(cells.mask) {
            let (cell, stamp) = (cells.numbers[lane] % PAGE, layout.with_item(stamp, lane as u32));
            if firsts[cell] > barrier && !layout.same_item(firsts[cell], stamp) {
                seconds[cell] = stamp;
            } else {
                firsts[cell] = stamp;
            }
        }
    }

    #[inline(never)]
    fn join_crowd(&mut self, cell: usize, view: Viewpoint) {
        let crowd = self.crowds.entry(cell).or_default();
        crowd.retain(|&earlier| view.is_concurrent(earlier));
        if crowd.len() == limits::RACE_WITNESSES {
            // The oldest and the newest are the likeliest to be left unordered.
            crowd.remove(limits::RACE_WITNESSES / 2);
        }
        crowd.push(view.stamp);
    }
}
