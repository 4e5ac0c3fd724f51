//! The race detector against the definition of a race: every pair of accesses, and the set of those before each.

use std::collections::BTreeSet;

use super::order::{Clock, FlagCell, Releases};
use super::shadow::{Cells, Shadow, Viewpoint};
use super::stamp::{Layout, Stamp};
use crate::sim::lanes::{WIDTH, lanes};
use crate::sim::program::Touch;
use crate::sim::shuffle::Dice;

const PLANES: [Touch; 6] = [Touch::Read, Touch::Read, Touch::Write, Touch::Write, Touch::Atomic, Touch::Atomic];
const GROUPS: usize = 3;
/// Three lanes of one warp and two of the next.
const ITEMS: [usize; 5] = [0, 1, 2, WIDTH, WIDTH + 1];
const GROUP_SIZE: usize = WIDTH + 2;
const CELLS: usize = 3;
const EVENTS: usize = 60;

/// A set of accesses, one bit for each.
type Accesses = u64;

struct Access {
    group: usize,
    item: usize,
    cell: usize,
    plane: usize,
    value: u64,
}

#[derive(Clone, Copy, Default)]
struct Item {
    before: Accesses,
    fence: Accesses,
    fenced_since_barrier: bool,
}

/// The definition, and the detector fed with the same events.
struct Pair {
    fine: bool,
    accesses: Vec<Access>,
    items: [[Item; GROUP_SIZE]; GROUPS],
    /// What each of two flags has published.
    flags: [Accesses; 2],
    memory: [u64; CELLS],
    harmful: BTreeSet<usize>,

    layout: Layout,
    shadow: Shadow,
    clocks: Vec<Clock>,
    releases: Releases,
    reported_harmful: BTreeSet<usize>,
}

impl Pair {
    fn new(fine: bool, is_local: bool) -> Pair {
        let tracked = if fine { GROUP_SIZE as u32 } else { 0 };
        Pair {
            fine,
            accesses: Vec::new(),
            items: [[Item::default(); GROUP_SIZE]; GROUPS],
            flags: Default::default(),
            memory: [0; CELLS],
            harmful: BTreeSet::new(),
            layout: Layout::new(GROUPS as u64, GROUP_SIZE as u32, EVENTS),
            shadow: Shadow::new(PLANES, is_local),
            clocks: (0..GROUPS as u64).map(|group| Clock::new(group, tracked)).collect(),
            releases: Releases::default(),
            reported_harmful: BTreeSet::new(),
        }
    }

    fn barrier(&mut self, group: usize) {
        self.clocks[group].pass_barrier();
        let items = &mut self.items[group];
        let before = items.iter().fold(0, |all, item| all | item.before);
        let fenced = items.iter().filter(|item| item.fenced_since_barrier).fold(0, |all, item| all | item.fence);
        for item in items {
            *item = Item { before, fence: item.fence | fenced, fenced_since_barrier: false };
        }
    }

    fn warp_barrier(&mut self, group: usize, first: usize, members: u32) {
        self.clocks[group].pass_warp_barrier(first as u32, members);
        let items = &mut self.items[group][first..];
        let before = lanes(members).fold(0, |all, lane| all | items[lane].before);
        let fence = lanes(members).fold(0, |all, lane| all | items[lane].fence);
        lanes(members).for_each(|lane| items[lane] = Item { before, fence, ..items[lane] });
    }

    fn fence(&mut self, group: usize, item: usize) {
        self.clocks[group].pass_fence(item as u32, 1);
        let item = &mut self.items[group][item];
        (item.fence, item.fenced_since_barrier) = (item.before, true);
    }

    fn exchange(&mut self, group: usize, item: usize, flag: usize) {
        let cell = FlagCell { region: 0, offset: flag, within: None };
        self.releases.acquire(&mut self.clocks[group], item as u32, cell);
        self.releases.release(&self.clocks[group], item as u32, cell);
        let (item, flag) = (&mut self.items[group][item], &mut self.flags[flag]);
        item.before |= *flag;
        *flag |= item.fence;
    }

    /// Returns whether the access races with any.
    fn access(&mut self, access: Access) -> bool {
        let Access { group, item, cell, plane, value } = access;
        let (touch, number) = (PLANES[plane], self.accesses.len());
        let before = self.items[group][item].before;
        let mut racing = BTreeSet::new();
        for (index, earlier) in self.accesses.iter().enumerate() {
            let other = PLANES[earlier.plane];
            let writes = |touch| matches!(touch, Touch::Write | Touch::Atomic);
            let atomic = |touch| touch == Touch::Atomic;
            let conflicts =
                earlier.cell == cell && (writes(touch) || writes(other)) && !(atomic(touch) && atomic(other));
            if conflicts && before >> index & 1 == 0 {
                racing.insert(index);
                if (touch, other, value) != (Touch::Write, Touch::Write, earlier.value) {
                    self.harmful.insert(cell);
                }
            }
        }

        let (lane, layout, clock) = (item % WIDTH, self.layout, &self.clocks[group]);
        let follows = |later: Stamp, earlier: Stamp| self.releases.orders(layout, clock, later, earlier);
        let view = Viewpoint {
            layout,
            stamp: layout.with_item(layout.stamp(clock.group, clock.tick, number as u32), (item - lane) as u32),
            barrier: layout.boundary(clock.group, clock.barrier),
            follows: self.fine.then_some(&follows),
        };
        let changes = touch.writes() && std::mem::replace(&mut self.memory[cell], value) != value;
        let mut found = Vec::new();
        let cells = Cells { mask: 1 << lane, numbers: [cell; WIDTH], changing: u32::from(changes) << lane };
        self.shadow.access(&cells, plane, &view, &mut found);

        for conflict in &found {
            let index = layout.site(conflict.earlier) as usize;
            assert!(racing.contains(&index), "a false alarm");
            let named = (layout.group(conflict.earlier) as usize, layout.item(conflict.earlier) as usize);
            assert_eq!(named, (self.accesses[index].group, self.accesses[index].item));
            if !conflict.equal_writes {
                self.reported_harmful.insert(cell);
            }
        }
        let plane_of = |index: usize| self.accesses[index].plane;
        let reported: BTreeSet<_> = found.iter().map(|found| plane_of(layout.site(found.earlier) as usize)).collect();
        assert_eq!(reported, racing.iter().map(|&index| plane_of(index)).collect(), "a class of race was missed");
        self.items[group][item].before |= 1 << number;
        self.accesses.push(access);
        !racing.is_empty()
    }
}

/// Plays one random history; returns how many of its accesses raced, and how many there were.
fn play(seed: u64, fine: bool) -> (usize, usize) {
    let mut dice = Dice::new(seed);
    let mut roll = |sides: usize| dice.below(sides as u64) as usize;
    // Histories differ in their habits, or nearly every access would race.
    let (groups, syncs, planes) = (1 + roll(GROUPS), 1 + roll(8), [roll(6), roll(6), roll(6)]);
    let mut pair = Pair::new(fine, groups == 1 && roll(2) == 0);
    let (mut group, mut raced) = (0, 0);
    for _ in 0..if fine { 3 * EVENTS } else { EVENTS } {
        if roll(6) == 0 {
            group = roll(groups);
        }
        let item = ITEMS[roll(ITEMS.len())];
        if roll(10) >= syncs && pair.accesses.len() < EVENTS {
            let value = u64::from(roll(8) == 0);
            raced += usize::from(pair.access(Access { group, item, cell: roll(CELLS), plane: planes[roll(3)], value }));
            continue;
        }
        match if fine { roll(12) } else { 0 } {
            0 => pair.barrier(group),
            1..=2 => pair.warp_barrier(group, 0, 1 + roll(7) as u32),
            3 => pair.warp_barrier(group, WIDTH, 0b11),
            4..=7 => pair.fence(group, item),
            _ => pair.exchange(group, item, roll(2)),
        }
    }
    if !fine {
        assert_eq!(pair.reported_harmful, pair.harmful, "cells with more than equal writes, for seed {seed}");
    }
    (raced, pair.accesses.len())
}

fn sweep(fine: bool) {
    let histories = std::env::var("NDLAB_RACE_HISTORIES").map_or(1500, |count| count.parse().unwrap());
    let (raced, all) = (0..histories).map(|seed| play(seed, fine)).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    println!("{raced} of {all} accesses raced");
    assert!(raced > all / 5 && raced < all * 4 / 5, "{raced} of {all} accesses raced, which tests only one answer");
}

#[test]
fn races_under_barriers_match_the_definition() {
    sweep(false);
}

#[test]
fn races_under_warp_barriers_and_locks_match_the_definition() {
    sweep(true);
}
