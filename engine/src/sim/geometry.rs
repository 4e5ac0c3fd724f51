//! How a launch's work-items are numbered. Groups and the work-items of a group count along axis 0 first.

use crate::device::Grid;

use super::lanes::{Mask, WIDTH};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry {
    pub rank: usize,
    pub local: [u32; 3],
    pub groups: [u32; 3],
    /// Whether the program chose the size of a group, and so thinks in groups.
    pub has_groups: bool,
}

/// One work-item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Item {
    pub group: u64,
    /// Its number within the group.
    pub local: u32,
}

impl Geometry {
    pub fn of(grid: Grid) -> Geometry {
        let (global, local) = (grid.global(), grid.local_or_divisor());
        let groups = [0, 1, 2].map(|axis| global[axis] / local[axis]);
        Geometry { rank: grid.rank(), local, groups, has_groups: grid.local().is_some() }
    }

    pub fn group_size(&self) -> u32 {
        self.local.iter().product()
    }

    pub fn group_count(&self) -> u64 {
        self.groups.iter().fold(1, |count: u64, &extent| count.saturating_mul(extent.into()))
    }

    pub fn waves(&self) -> usize {
        (self.group_size() as usize).div_ceil(WIDTH)
    }

    /// The lanes of a wave that have a work-item.
    pub fn present(&self, wave: usize) -> Mask {
        Mask::MAX >> WIDTH.saturating_sub(self.group_size() as usize - wave * WIDTH)
    }

    pub fn group_id(&self, group: u64) -> [u32; 3] {
        split(group, self.groups)
    }

    pub fn local_id(&self, local: u32) -> [u32; 3] {
        split(local.into(), self.local)
    }

    pub fn global_id(&self, item: Item) -> [u32; 3] {
        let (group, local) = (self.group_id(item.group), self.local_id(item.local));
        [0, 1, 2].map(|axis| group[axis] * self.local[axis] + local[axis])
    }
}

fn split(number: u64, [x, y, _]: [u32; 3]) -> [u32; 3] {
    let (x, y) = (u64::from(x), u64::from(y));
    [number % x, number / x % y, number / x / y].map(|id| id as u32)
}
