//! The order in which groups start: as numbered, shuffled by a seed, or spread out for a sample.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// Seeded choices, the same on every machine.
#[derive(Clone)]
pub(super) struct Dice(Pcg64Mcg);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(Pcg64Mcg::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> u64::BITS) as u64
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}

/// A permutation of the groups that takes no memory, however many they are.
#[derive(Clone, Copy, Debug)]
pub(super) struct GroupOrder {
    count: u64,
    start: u64,
    /// Has no factor in common with the number of runs.
    step: u64,
    /// Groups are taken in runs of this many neighbours. Those left over come first.
    run: u64,
}

impl GroupOrder {
    pub fn numbered(count: u64) -> GroupOrder {
        GroupOrder { count, start: 0, step: 1, run: 1 }
    }

    pub fn shuffled(count: u64, dice: &mut Dice) -> GroupOrder {
        GroupOrder { count, start: dice.below(count), step: coprime(dice.below(count), count), run: 1 }
    }

    /// Every beginning of this order is a fair sample: the last groups, where guards matter, then the first, then
    /// ever denser. Neighbours stay together, because races between groups are mostly between them.
    pub fn spread(count: u64) -> GroupOrder {
        const RUN: u64 = 2;
        const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;
        let runs = count.saturating_sub(1) / RUN;
        GroupOrder { count, start: 0, step: coprime((runs as f64 * GOLDEN_RATIO) as u64, runs), run: RUN }
    }

    /// The group that starts in place `turn`.
    pub fn group(&self, turn: u64) -> u64 {
        let runs = if self.run == 1 { self.count } else { (self.count - 1) / self.run };
        let left_over = self.count - runs * self.run;
        let Some(turn) = turn.checked_sub(left_over) else { return self.count - 1 - turn };
        let run = (u128::from(self.start) + u128::from(turn / self.run) * u128::from(self.step)) % u128::from(runs);
        run as u64 * self.run + turn % self.run
    }
}

/// The least number from `wanted` up that has no factor in common with `modulus`.
fn coprime(wanted: u64, modulus: u64) -> u64 {
    let is_coprime = |&candidate: &u64| {
        let (mut a, mut b) = (candidate, modulus);
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a == 1
    };
    (wanted.max(1)..=modulus).find(is_coprime).unwrap_or(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_order_starts_each_group_once() {
        for count in 1..70 {
            let shuffled = GroupOrder::shuffled(count, &mut Dice::new(count));
            for order in [GroupOrder::numbered(count), shuffled, GroupOrder::spread(count)] {
                let mut groups: Vec<u64> = (0..count).map(|turn| order.group(turn)).collect();
                groups.sort_unstable();
                assert_eq!(groups, (0..count).collect::<Vec<_>>(), "{order:?}");
            }
        }
    }

    #[test]
    fn a_sample_begins_with_both_ends() {
        let order = GroupOrder::spread(1001);
        assert_eq!([0, 1, 2].map(|turn| order.group(turn)), [1000, 0, 1]);
    }
}
