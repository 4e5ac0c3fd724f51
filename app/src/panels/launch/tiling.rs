//! Where the groups and work-items of a launch go in a picture. It draws nothing.

use crate::widgets::Size;

/// The most groups drawn along a side. Past that, the picture shows the launch's first corner.
const MOST_GROUPS_ACROSS: u64 = 24;

/// A one-dimensional group is folded into rows this long.
const FOLD: u64 = 16;

const LARGEST_PITCH: f64 = 18.0;
const GROUP_GAP: f64 = 3.0;

/// A count or a position in the picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pair {
    pub across: u64,
    pub down: u64,
}

impl Pair {
    /// Every position within this count, row by row.
    fn positions(self) -> impl Iterator<Item = Self> {
        (0..self.down).flat_map(move |down| (0..self.across).map(move |across| Self { across, down }))
    }
}

/// A work-item's ids, with the fastest axis first.
pub struct Ids {
    pub group: Vec<u64>,
    pub local: Vec<u64>,
    pub global: Vec<u64>,
    /// Whether it exists only because the last group was rounded up.
    pub is_spare: bool,
}

/// Sizes have the fastest axis first, and that axis runs across. Of a third axis, the first layer is shown.
#[derive(Clone, PartialEq)]
pub struct Tiling {
    global: Vec<u64>,
    local: Vec<u64>,
    groups: Pair,
    items: Pair,
    /// Pixels from one work-item to the next.
    pub pitch: f64,
}

impl Tiling {
    pub fn new(global: Vec<u64>, local: Vec<u64>, room: Size) -> Option<Self> {
        let counts: Vec<u64> = global.iter().zip(&local).map(|(global, local)| global.div_ceil(*local)).collect();
        let pitch_of = |groups: Pair, items: Pair| {
            let along = |room: f64, groups: u64, items: u64| (room / groups as f64 - GROUP_GAP) / items as f64;
            along(room.width, groups.across, items.across).min(along(room.height, groups.down, items.down))
        };
        let (groups, items) = match (counts.as_slice(), local.as_slice()) {
            (&[count], &[size]) => {
                let across = size.min(FOLD.max(size.isqrt().next_power_of_two()));
                let items = Pair { across, down: size.div_ceil(across) };
                let count = count.min(MOST_GROUPS_ACROSS * MOST_GROUPS_ACROSS);
                let folds = (1..=count).map(|across| Pair { across, down: count.div_ceil(across) });
                let room_for = |groups: &Pair| pitch_of(*groups, items).min(LARGEST_PITCH);
                (folds.max_by(|left, right| room_for(left).total_cmp(&room_for(right)))?, items)
            }
            (&[across, down, ..], &[width, height, ..]) => {
                let groups = Pair { across: across.min(MOST_GROUPS_ACROSS), down: down.min(MOST_GROUPS_ACROSS) };
                (groups, Pair { across: width, down: height })
            }
            _ => return None,
        };
        let pitch = pitch_of(groups, items).min(LARGEST_PITCH);
        (pitch > 0.0).then_some(Self { global, local, groups, items, pitch })
    }

    pub fn group_size(&self) -> Size {
        Size { width: self.items.across as f64 * self.pitch, height: self.items.down as f64 * self.pitch }
    }

    /// Of a work-item, in pixels.
    pub fn corner(&self, group: Pair, item: Pair) -> (f64, f64) {
        let Size { width, height } = self.group_size();
        let x = GROUP_GAP / 2.0 + group.across as f64 * (width + GROUP_GAP) + item.across as f64 * self.pitch;
        (x, GROUP_GAP / 2.0 + group.down as f64 * (height + GROUP_GAP) + item.down as f64 * self.pitch)
    }

    /// The group and the work-item at a point.
    pub fn at(&self, x: f64, y: f64) -> Option<(Pair, Pair)> {
        let Size { width, height } = self.group_size();
        let along = |at: f64, length: f64, groups: u64, items: u64| {
            let at = (at - GROUP_GAP / 2.0).max(0.0);
            let (group, item) = ((at / (length + GROUP_GAP)) as u64, (at % (length + GROUP_GAP) / self.pitch) as u64);
            (group < groups).then_some((group, item.min(items - 1)))
        };
        let (group_across, across) = along(x, width, self.groups.across, self.items.across)?;
        let (group_down, down) = along(y, height, self.groups.down, self.items.down)?;
        Some((Pair { across: group_across, down: group_down }, Pair { across, down }))
    }

    pub fn groups(&self) -> impl Iterator<Item = Pair> {
        self.groups.positions().filter(|group| self.ids(*group, Pair { across: 0, down: 0 }).is_some())
    }

    pub fn items(&self) -> impl Iterator<Item = Pair> {
        self.items.positions()
    }

    /// `None` in the unused end of a folded row.
    pub fn ids(&self, group: Pair, item: Pair) -> Option<Ids> {
        let unfold = |position: Pair, count: Pair| match self.global.len() {
            1 => vec![position.down * count.across + position.across],
            rank => [position.across, position.down, 0].into_iter().take(rank).collect(),
        };
        let (group, local) = (unfold(group, self.groups), unfold(item, self.items));
        let mut ids = Ids { global: Vec::new(), is_spare: false, group, local };
        for (axis, (&global_size, &local_size)) in self.global.iter().zip(&self.local).enumerate() {
            let start = ids.group[axis].checked_mul(local_size).filter(|start| *start < global_size)?;
            let id = start.checked_add(Some(ids.local[axis]).filter(|local| *local < local_size)?)?;
            ids.is_spare |= id >= global_size;
            ids.global.push(id);
        }
        Some(ids)
    }
}
