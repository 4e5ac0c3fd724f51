//! Random numbers whose seeded streams equal NumPy's: `RandomState` (Mersenne Twister, frozen algorithms) and
//! `default_rng` (PCG64). Knows nothing of arrays.

mod distribution;
mod seed_sequence;
mod ziggurat;
mod ziggurat_edges;

use rand_mt::Mt;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;
use rustc_hash::FxHashSet;

pub use distribution::Distribution;

#[derive(Clone)]
enum Bits {
    Twister { twister: Box<Mt>, spare_normal: Option<f64> },
    Pcg { pcg: Pcg64, spare_word: Option<u32> },
}

/// One stream of random numbers.
#[derive(Clone)]
pub struct Generator(Bits);

impl Generator {
    /// The stream of `np.random.seed(seed)`.
    pub fn legacy(seed: u32) -> Self {
        Self(Bits::Twister { twister: Box::new(Mt::new(seed)), spare_normal: None })
    }

    /// The stream of `np.random.seed([...])`.
    pub fn legacy_from_key(key: &[u32]) -> Self {
        Self(Bits::Twister { twister: Box::new(Mt::new_with_key(key.iter().copied())), spare_normal: None })
    }

    /// The stream of `default_rng(seed)`, where `entropy` holds the seed's 32-bit words, lowest first.
    pub fn modern(entropy: &[u32]) -> Self {
        let [state, stream] = seed_sequence::expand(entropy);
        Self(Bits::Pcg { pcg: Pcg64::new(state, stream), spare_word: None })
    }

    pub fn is_legacy(&self) -> bool {
        matches!(self.0, Bits::Twister { .. })
    }

    fn next_u32(&mut self) -> u32 {
        match &mut self.0 {
            Bits::Twister { twister, .. } => twister.next_u32(),
            Bits::Pcg { pcg, spare_word } => spare_word.take().unwrap_or_else(|| {
                let both = pcg.next_u64();
                *spare_word = Some((both >> 32) as u32);
                both as u32
            }),
        }
    }

    fn next_u64(&mut self) -> u64 {
        match &mut self.0 {
            Bits::Twister { twister, .. } => u64::from(twister.next_u32()) << 32 | u64::from(twister.next_u32()),
            Bits::Pcg { pcg, .. } => pcg.next_u64(),
        }
    }

    /// Uniform in [0, 1).
    #[inline]
    pub fn uniform(&mut self) -> f64 {
        let bits = match &mut self.0 {
            Bits::Twister { twister, .. } => {
                u64::from(twister.next_u32() >> 5) << 26 | u64::from(twister.next_u32() >> 6)
            }
            Bits::Pcg { pcg, .. } => pcg.next_u64() >> 11,
        };
        bits as i64 as f64 / (1u64 << 53) as f64
    }

    /// Uniform in [0, 1), from 32 random bits.
    pub fn uniform_f32(&mut self) -> f32 {
        (self.next_u32() >> 8) as f32 / (1u32 << 24) as f32
    }

    pub fn standard_normal(&mut self) -> f64 {
        let Bits::Twister { spare_normal, .. } = &mut self.0 else { return ziggurat::normal(self) };
        if let Some(spare) = spare_normal.take() {
            return spare;
        }
        // Marsaglia's polar method, which makes two at a time.
        loop {
            let (x, y) = (2.0 * self.uniform() - 1.0, 2.0 * self.uniform() - 1.0);
            let radius = x * x + y * y;
            if radius < 1.0 && radius != 0.0 {
                let factor = (-2.0 * radius.ln() / radius).sqrt();
                if let Bits::Twister { spare_normal, .. } = &mut self.0 {
                    *spare_normal = Some(factor * x);
                }
                return factor * y;
            }
        }
    }

    pub fn standard_normal_f32(&mut self) -> f32 {
        ziggurat::normal_f32(self)
    }

    fn standard_exponential(&mut self) -> f64 {
        if self.is_legacy() { -(1.0 - self.uniform()).ln() } else { ziggurat::exponential(self) }
    }

    /// Fills `order` with the order in which `shuffle` leaves that many items.
    pub fn permutation(&mut self, order: &mut [i64]) {
        (0..).zip(order.iter_mut()).for_each(|(index, slot)| *slot = index);
        for last in (1..order.len()).rev() {
            order.swap(last, BoundedDraws::for_range(last as u64).masked(self, last as u64) as usize);
        }
    }

    /// `count` different numbers below `population`, as `Generator.choice(replace=False)` picks them.
    pub fn sample_distinct(&mut self, population: u64, count: usize) -> Vec<i64> {
        let first = population.saturating_sub(count as u64);
        if population > 10_000 && count as u64 > population / 50 {
            let mut all: Vec<i64> = (0..population as i64).collect();
            self.shuffle_tail(&mut all, (first as usize).max(1));
            return all.split_off(first as usize);
        }
        // Floyd's algorithm.
        let mut seen = FxHashSet::default();
        let mut picked: Vec<i64> = (first..population)
            .map(|top| {
                let draw = BoundedDraws::for_range(top).scaled(self, top);
                let pick = if seen.contains(&draw) { top } else { draw };
                seen.insert(pick);
                pick as i64
            })
            .collect();
        self.shuffle_tail(&mut picked, 1);
        picked
    }

    fn shuffle_tail(&mut self, items: &mut [i64], first: usize) {
        for last in (first..items.len()).rev() {
            items.swap(last, BoundedDraws::for_range(last as u64).scaled(self, last as u64) as usize);
        }
    }
}

/// Integers in a range, for a dtype of `width` bits. Narrow ones are cut from a 32-bit word, lowest bits first.
pub struct BoundedDraws {
    width: u32,
    word: u32,
    left: u32,
}

impl BoundedDraws {
    pub fn new(width: u32) -> Self {
        Self { width, word: 0, left: 0 }
    }

    /// An integer in `0..=largest`.
    pub fn draw(&mut self, generator: &mut Generator, largest: u64) -> u64 {
        let source = if self.width == 64 { &mut Self::for_range(largest) } else { self };
        if generator.is_legacy() { source.masked(generator, largest) } else { source.scaled(generator, largest) }
    }

    /// Fills `slots` with the numbers that as many calls of `draw` would give, each plus `low`.
    pub fn fill(&mut self, generator: &mut Generator, low: u64, largest: u64, slots: &mut [u64]) {
        let takes_words = self.width >= 32 && (1..=u32::MAX.into()).contains(&largest);
        let (Bits::Twister { twister, .. }, true) = (&mut generator.0, takes_words) else {
            return slots.fill_with(|| low.wrapping_add(self.draw(generator, largest)));
        };
        // A rejected draw is overwritten, which costs less than a branch that cannot be predicted.
        let (mask, mut filled) = (u64::MAX >> largest.leading_zeros(), 0);
        while let Some(slot) = slots.get_mut(filled) {
            let draw = u64::from(twister.next_u32()) & mask;
            *slot = low.wrapping_add(draw);
            filled += usize::from(draw <= largest);
        }
    }

    fn for_range(largest: u64) -> Self {
        Self::new(if largest <= u64::from(u32::MAX) { 32 } else { 64 })
    }

    fn full(&self) -> u64 {
        u64::MAX >> (64 - self.width)
    }

    fn next(&mut self, generator: &mut Generator) -> u64 {
        if self.width == 64 {
            return generator.next_u64();
        }
        if self.left == 0 {
            (self.word, self.left) = (generator.next_u32(), 32);
        }
        let bits = u64::from(self.word >> (32 - self.left)) & self.full();
        self.left -= self.width;
        bits
    }

    /// Rejection under the smallest mask that covers the range.
    fn masked(&mut self, generator: &mut Generator, largest: u64) -> u64 {
        if largest == 0 {
            return 0;
        }
        loop {
            let draw = self.next(generator) & (u64::MAX >> largest.leading_zeros());
            if draw <= largest {
                return draw;
            }
        }
    }

    /// Lemire's multiply-and-shift.
    fn scaled(&mut self, generator: &mut Generator, largest: u64) -> u64 {
        if largest == 0 || largest >= self.full() {
            return self.masked(generator, largest);
        }
        let count = largest + 1;
        loop {
            let product = u128::from(self.next(generator)) * u128::from(count);
            let leftover = product as u64 & self.full();
            if leftover >= count || leftover >= (self.full() - largest) % count {
                return (product >> self.width) as u64;
            }
        }
    }
}
