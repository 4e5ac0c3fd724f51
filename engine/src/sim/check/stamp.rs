//! Who made an access, when and where, in one word.

/// An access as the shadow remembers it: from the top, its group, tick, work-item, site and two flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stamp(u64);

/// The cell has since held another value than this write's, or than an earlier one's at the same tick.
const OUTDATED_IN_GROUP: u64 = 1;
/// The same, counting every earlier write of the group, which is what other groups race with.
const OUTDATED_ACROSS_GROUPS: u64 = 2;
const FLAG_BITS: u32 = 2;

impl Stamp {
    pub const EMPTY: Stamp = Stamp(0);

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn outdate(&mut self) {
        if !self.is_empty() {
            self.0 |= OUTDATED_IN_GROUP | OUTDATED_ACROSS_GROUPS;
        }
    }
}

/// The widths of a stamp's fields. They fit the launch, which leaves all the other bits to the tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    item_shift: u32,
    tick_shift: u32,
    group_shift: u32,
}

impl Layout {
    pub fn new(groups: u64, group_size: u32, sites: usize) -> Layout {
        let bits = |greatest: u64| (u64::BITS - greatest.leading_zeros()).clamp(1, u32::BITS);
        let item_shift = FLAG_BITS + bits(sites as u64);
        let tick_shift = item_shift + bits(group_size.saturating_sub(1).into());
        Layout { item_shift, tick_shift, group_shift: (u64::BITS - bits(groups.saturating_sub(1))).max(tick_shift) }
    }

    pub fn holds(self, group: u64, tick: u64) -> bool {
        group >> (u64::BITS - self.group_shift) == 0 && tick >> (self.group_shift - self.tick_shift) == 0
    }

    /// The stamp of the group's first work-item.
    #[inline(always)]
    pub fn stamp(self, group: u64, tick: u64, site: u32) -> Stamp {
        Stamp(group << self.group_shift | tick << self.tick_shift | (u64::from(site) + 1) << FLAG_BITS)
    }

    /// That of the work-item that is `item` further on.
    #[inline(always)]
    pub fn with_item(self, first: Stamp, item: u32) -> Stamp {
        Stamp(first.0 + (u64::from(item) << self.item_shift))
    }

    /// Below every stamp that the group makes from `tick` on, and above its earlier ones.
    #[inline(always)]
    pub fn boundary(self, group: u64, tick: u64) -> Stamp {
        Stamp(group << self.group_shift | tick << self.tick_shift)
    }

    pub fn group(self, stamp: Stamp) -> u64 {
        stamp.0 >> self.group_shift
    }

    pub fn tick(self, stamp: Stamp) -> u64 {
        field(stamp.0, self.tick_shift, self.group_shift)
    }

    pub fn item(self, stamp: Stamp) -> u32 {
        field(stamp.0, self.item_shift, self.tick_shift) as u32
    }

    pub fn site(self, stamp: Stamp) -> u32 {
        field(stamp.0, FLAG_BITS, self.item_shift) as u32 - 1
    }

    #[inline(always)]
    pub fn same_group(self, a: Stamp, b: Stamp) -> bool {
        (a.0 ^ b.0) >> self.group_shift == 0
    }

    #[inline(always)]
    pub fn same_item(self, a: Stamp, b: Stamp) -> bool {
        (a.0 ^ b.0) & ((1 << self.tick_shift) - (1 << self.item_shift)) == 0
    }

    /// Whether a write that `earlier` stands for left another value than the cell has now, as seen from `later`.
    pub fn is_outdated(self, earlier: Stamp, later: Stamp) -> bool {
        earlier.0 & if self.same_group(earlier, later) { OUTDATED_IN_GROUP } else { OUTDATED_ACROSS_GROUPS } != 0
    }

    /// `later`, standing also for the `earlier` access that it replaces.
    #[inline(always)]
    pub fn succeed(self, earlier: Stamp, later: Stamp) -> Stamp {
        let same_tick = (earlier.0 ^ later.0) >> self.tick_shift == 0;
        let kept = if same_tick { OUTDATED_IN_GROUP | OUTDATED_ACROSS_GROUPS } else { OUTDATED_ACROSS_GROUPS };
        Stamp(later.0 | earlier.0 & kept)
    }
}

#[inline(always)]
fn field(word: u64, from: u32, to: u32) -> u64 {
    (word & ((1 << to) - 1)) >> from
}
