//! NumPy's `SeedSequence`: spreads a seed of any length over a generator's whole state.

const POOL: usize = 4;

/// A hash whose multiplier moves on at each use.
struct Hasher {
    constant: u32,
    multiplier: u32,
}

impl Hasher {
    fn hash(&mut self, word: u32) -> u32 {
        let word = word ^ self.constant;
        self.constant = self.constant.wrapping_mul(self.multiplier);
        fold(word.wrapping_mul(self.constant))
    }
}

fn fold(word: u32) -> u32 {
    word ^ (word >> 16)
}

fn mix(into: u32, word: u32) -> u32 {
    fold(into.wrapping_mul(0xca01_f9dd).wrapping_sub(word.wrapping_mul(0x4973_f715)))
}

/// PCG64's state and stream for `entropy`.
pub fn expand(entropy: &[u32]) -> [u128; 2] {
    let mut hasher = Hasher { constant: 0x43b0_d7e5, multiplier: 0x931e_8875 };
    let mut pool: [u32; POOL] = std::array::from_fn(|slot| hasher.hash(entropy.get(slot).copied().unwrap_or(0)));
    for from in 0..POOL {
        for to in (0..POOL).filter(|&to| to != from) {
            pool[to] = mix(pool[to], hasher.hash(pool[from]));
        }
    }
    for &word in entropy.iter().skip(POOL) {
        for slot in &mut pool {
            *slot = mix(*slot, hasher.hash(word));
        }
    }
    let mut hasher = Hasher { constant: 0x8b51_f9dd, multiplier: 0x58f3_8ded };
    std::array::from_fn(|_| {
        let [a, b, c, d] = pool.map(|word| u128::from(hasher.hash(word)));
        b << 96 | a << 64 | d << 32 | c
    })
}
