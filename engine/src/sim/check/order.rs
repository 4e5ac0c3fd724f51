//! Which accesses are ordered before which: by barriers, by warp barriers, and by fenced atomics.
//!
//! Each group counts *ticks*, which rise at every such event. Barriers need no more than the tick of the last one.
//! For the rest, each work-item knows ticks of the lanes of its warp, and *releases* that it has acquired. A release is
//! an atomic write after a fence: it publishes all that came before the fence to whoever reads that cell atomically.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::stamp::{Layout, Stamp};
use crate::sim::lanes::{Mask, WIDTH, lanes};

/// A cell that is used as a lock or a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct FlagCell {
    pub region: usize,
    pub offset: usize,
    /// The group whose local memory it is in.
    pub within: Option<u64>,
}

/// For some flags, in order of their numbers, how many of their releases have been acquired.
#[derive(Clone, Default)]
struct Acquired(Rc<Vec<(u32, u64)>>);

impl Acquired {
    fn releases_of(&self, flag: u32) -> u64 {
        self.0.binary_search_by_key(&flag, |&(flag, _)| flag).map_or(0, |at| self.0[at].1)
    }

    fn raise(&mut self, flag: u32, releases: u64) {
        match self.0.binary_search_by_key(&flag, |&(flag, _)| flag) {
            Ok(at) if self.0[at].1 >= releases => {}
            Ok(at) => Rc::make_mut(&mut self.0)[at].1 = releases,
            Err(at) => Rc::make_mut(&mut self.0).insert(at, (flag, releases)),
        }
    }

    fn merge(&mut self, other: &Acquired) {
        if self.0.is_empty() {
            *self = other.clone();
        } else if !Rc::ptr_eq(&self.0, &other.0) {
            other.0.iter().for_each(|&(flag, releases)| self.raise(flag, releases));
        }
    }
}

/// For consecutive work-items from `first`, the tick below which their accesses are known.
#[derive(Default)]
struct Ticks {
    first: u32,
    ticks: Vec<u64>,
}

impl Ticks {
    fn of(&self, item: u32) -> u64 {
        self.ticks.get(item.wrapping_sub(self.first) as usize).copied().unwrap_or(0)
    }
}

/// What a work-item had done and seen when it passed a fence.
struct Fence {
    item: u32,
    tick: u64,
    barrier: u64,
    others: Rc<Ticks>,
    acquired: Acquired,
}

impl Fence {
    fn covers(&self, item: u32, tick: u64) -> bool {
        tick < self.barrier || item == self.item && tick < self.tick || tick < self.others.of(item)
    }
}

#[derive(Clone, Default)]
struct Knowledge {
    warp: Rc<Ticks>,
    acquired: Acquired,
    last_fence: Option<Rc<Fence>>,
}

/// The time of one group.
#[derive(Default)]
pub(super) struct Clock {
    pub group: u64,
    pub tick: u64,
    /// The tick of the last barrier.
    pub barrier: u64,
    /// Empty if only barriers order the kernel's accesses.
    items: Vec<Knowledge>,
}

impl Clock {
    /// `items` is the group's size, or 0 if only barriers order the kernel's accesses.
    pub fn new(group: u64, items: u32) -> Clock {
        Clock { group, tick: 0, barrier: 0, items: vec![Knowledge::default(); items as usize] }
    }

    pub fn pass_barrier(&mut self) {
        let last = self.barrier;
        self.tick += 1;
        self.barrier = self.tick;
        if self.items.is_empty() {
            return;
        }
        let mut acquired = Acquired::default();
        self.items.iter().for_each(|item| acquired.merge(&item.acquired));
        let fence = self.joint_fence(last);
        for item in &mut self.items {
            item.acquired = acquired.clone();
            item.last_fence = fence.clone().or(item.last_fence.take());
        }
    }

    /// Where each work-item fences its own writes, and one of them raises a flag after a barrier, the flag publishes
    /// them all.
    fn joint_fence(&self, last_barrier: u64) -> Option<Rc<Fence>> {
        let fences = self.items.iter().filter_map(|item| item.last_fence.clone());
        let fences: Vec<_> = fences.filter(|fence| fence.tick > last_barrier).collect();
        let (others, acquired) = self.united(&fences);
        (!fences.is_empty()).then(|| Rc::new(Fence { item: 0, tick: 0, barrier: last_barrier, others, acquired }))
    }

    /// All that these fences cover of the group's accesses, and all that they had acquired.
    fn united(&self, fences: &[Rc<Fence>]) -> (Rc<Ticks>, Acquired) {
        let (mut ticks, mut acquired) = (vec![0; self.items.len()], Acquired::default());
        let mut merged = None;
        for fence in fences {
            acquired.merge(&fence.acquired);
            if merged.replace(Rc::as_ptr(&fence.others)) != Some(Rc::as_ptr(&fence.others)) {
                let known = ticks.iter_mut().skip(fence.others.first as usize).zip(&fence.others.ticks);
                known.for_each(|(tick, &other)| *tick = other.max(*tick));
            }
            ticks[fence.item as usize] = fence.tick.max(ticks[fence.item as usize]);
        }
        (Rc::new(Ticks { first: 0, ticks }), acquired)
    }

    pub fn pass_warp_barrier(&mut self, first: u32, members: Mask) {
        self.tick += 1;
        let mut ticks = vec![0; WIDTH];
        let mut acquired = Acquired::default();
        let mut merged: Option<&Rc<Ticks>> = None;
        for item in lanes(members).map(|lane| &self.items[first as usize + lane]) {
            if !merged.is_some_and(|merged| Rc::ptr_eq(merged, &item.warp)) {
                ticks.iter_mut().zip(&item.warp.ticks).for_each(|(tick, &other)| *tick = other.max(*tick));
                merged = Some(&item.warp);
            }
            acquired.merge(&item.acquired);
        }
        lanes(members).for_each(|lane| ticks[lane] = self.tick);
        let warp = Rc::new(Ticks { first, ticks });
        for lane in lanes(members) {
            let item = &mut self.items[first as usize + lane];
            (item.warp, item.acquired) = (warp.clone(), acquired.clone());
        }
        self.share_fences(first, members);
    }

    /// After a warp barrier, a flag that one lane raises publishes what the others fenced before it.
    fn share_fences(&mut self, first: u32, members: Mask) {
        let items = || lanes(members).map(|lane| first as usize + lane);
        let fences: Vec<_> = items().filter_map(|item| self.items[item].last_fence.clone()).collect();
        let Some(barrier) = fences.iter().map(|fence| fence.barrier).max() else { return };
        let (others, acquired) = self.united(&fences);
        for item in items() {
            let own = &mut self.items[item].last_fence;
            let tick = own.as_ref().map_or(0, |fence| fence.tick);
            *own = Some(Rc::new(Fence {
                item: item as u32,
                tick,
                barrier,
                others: others.clone(),
                acquired: acquired.clone(),
            }));
        }
    }

    pub fn pass_fence(&mut self, first: u32, mask: Mask) {
        self.tick += 1;
        for item in lanes(mask).map(|lane| first + lane as u32) {
            let Some(knowledge) = self.items.get_mut(item as usize) else { return };
            let (others, acquired) = (knowledge.warp.clone(), knowledge.acquired.clone());
            let fence = Fence { item, tick: self.tick, barrier: self.barrier, others, acquired };
            knowledge.last_fence = Some(Rc::new(fence));
        }
    }
}

struct Flag {
    number: u32,
    releases: u64,
    published: Acquired,
}

struct Release {
    fence: Rc<Fence>,
    /// The group's tick when it was made.
    tick: u64,
    flag: u32,
    count: u64,
}

/// The releases of a launch.
#[derive(Default)]
pub(super) struct Releases {
    flags: FxHashMap<FlagCell, Flag>,
    by_group: FxHashMap<u64, Vec<Release>>,
    total: usize,
}

impl Releases {
    pub fn count(&self) -> usize {
        self.total
    }

    /// `item` has read `cell` atomically.
    pub fn acquire(&self, clock: &mut Clock, item: u32, cell: FlagCell) {
        if let (Some(knowledge), Some(flag)) = (clock.items.get_mut(item as usize), self.flags.get(&cell)) {
            knowledge.acquired.merge(&flag.published);
        }
    }

    /// `item` has changed `cell` atomically.
    pub fn release(&mut self, clock: &Clock, item: u32, cell: FlagCell) {
        let Some(fence) = clock.items.get(item as usize).and_then(|item| item.last_fence.clone()) else { return };
        let number = self.flags.len() as u32;
        let flag = self.flags.entry(cell).or_insert(Flag { number, releases: 0, published: Acquired::default() });
        flag.releases += 1;
        flag.published.merge(&fence.acquired);
        flag.published.raise(flag.number, flag.releases);
        let release = Release { fence, tick: clock.tick, flag: flag.number, count: flag.releases };
        self.by_group.entry(clock.group).or_default().push(release);
        self.total += 1;
    }

    /// Whether a warp barrier or a release puts `earlier` before `later`, which the clock's group is making.
    pub fn orders(&self, layout: Layout, clock: &Clock, later: Stamp, earlier: Stamp) -> bool {
        let Some(knowledge) = clock.items.get(layout.item(later) as usize) else { return false };
        let (item, tick) = (layout.item(earlier), layout.tick(earlier));
        if layout.same_group(earlier, later) && tick < knowledge.warp.of(item) {
            return true;
        }
        if knowledge.acquired.0.is_empty() {
            return false;
        }
        let releases = self.by_group.get(&layout.group(earlier)).into_iter().flatten().rev();
        releases.take_while(|release| release.tick > tick).any(|release| {
            release.fence.covers(item, tick) && knowledge.acquired.releases_of(release.flag) >= release.count
        })
    }
}
