//! What the checker, the profile and the traces hear of a launch. One call covers a whole wave.

use super::geometry::Item;
use super::lanes::{Lanes, Mask, WIDTH};
use super::program::Site;
use super::wave::Wave;

/// A group that has started.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GroupId {
    pub number: u64,
    /// A small number that no other unfinished group has, by which observers keep their state.
    pub slot: usize,
    pub axes: [u32; 3],
}

impl GroupId {
    pub fn item(&self, wave: &Wave, lane: usize) -> Item {
        Item { group: self.number, local: wave.first_item() + lane as u32 }
    }
}

/// A load, store or atomic that the active lanes of a wave have just made, lowest first.
pub(super) struct Accessed<'a> {
    pub group: &'a GroupId,
    pub wave: &'a Wave,
    pub mask: Mask,
    pub site_index: u32,
    pub site: &'a Site,
    /// In bytes from the start of the region.
    pub offsets: &'a [usize; WIDTH],
    /// What each lane found in its cell, and what it left there.
    pub before: &'a Lanes,
    pub after: &'a Lanes,
}

impl Accessed<'_> {
    pub fn item(&self, lane: usize) -> Item {
        self.group.item(self.wave, lane)
    }
}

/// Something that orders the accesses of a group.
#[derive(Clone, Copy, Debug)]
pub(super) enum Ordering {
    Barrier,
    WarpBarrier { first_item: u32, members: Mask },
    Fence { first_item: u32, mask: Mask },
}

pub(super) trait Observer {
    /// Whether to hear of each instruction, which is slow.
    fn follows_instructions(&self) -> bool {
        false
    }

    /// The wave's active lanes are about to run their instruction.
    fn instruction(&mut self, _group: &GroupId, _wave: &Wave) {}

    fn accessed(&mut self, access: &Accessed);

    fn group_started(&mut self, _group: &GroupId) {}

    fn group_finished(&mut self, _group: &GroupId) {}

    fn ordered(&mut self, _group: &GroupId, _ordering: Ordering) {}

    /// All groups have met. Each then also passes a barrier.
    fn grid_synced(&mut self) {}

    /// A work-item has failed, so whatever follows may be due to that.
    fn faulted(&mut self) {}
}

/// The state of the group in `slot`, made when it is first needed.
pub(super) fn in_slot<T>(states: &mut Vec<T>, slot: usize, make: impl FnMut() -> T) -> &mut T {
    if states.len() <= slot {
        states.resize_with(slot + 1, make);
    }
    &mut states[slot]
}
