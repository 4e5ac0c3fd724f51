//! Sorting for short lists. The standard sorts are copied for each type and key, and every copy adds to the site's download.

use std::cmp::Ordering;

/// Stable sorts that share one copy of the algorithm.
pub(crate) trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn arrange_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.arrange_by(|left, right| key(left).cmp(&key(right)));
    }

    fn arrange(&mut self)
    where
        T: Ord,
    {
        self.arrange_by(T::cmp);
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (left, right) in swaps(self.len(), &|left, right| compare(&self[left], &self[right])) {
            self.swap(left, right);
        }
    }
}

/// The exchanges that put `count` items in order.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_unstable_by(|&left, &right| compare(left, right).then(left.cmp(&right)));
    let mut swaps = Vec::new();
    for start in 0..count {
        let mut place = start;
        // The item from `start` travels along its cycle, and leaves the right one in each place.
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            swaps.push((place, source));
            place = source;
        }
        sources[place] = place;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::Arrange;

    #[test]
    fn every_short_list_comes_out_as_from_the_standard_stable_sort() {
        for digits in 0..5usize.pow(5) {
            let mut items: Vec<_> = (0..5).map(|place| (digits / 5usize.pow(place) % 5, place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            items.arrange_by_key(|item| item.0);
            assert_eq!(items, expected);
        }
    }
}
