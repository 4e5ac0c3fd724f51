//! The host half of `numba.cuda.random`: xoroshiro128+ states, one stream for each thread, 2^64 draws apart.

use std::rc::Rc;

use super::device_array::DeviceArray;
use super::streams::Stream;
use super::transfer::Copier;
use crate::array::{Array, MemoryKind};
use crate::host::modules::numba::kernel::number_of;
use crate::host::modules::numba::kernel_only;
use crate::host::{Args, Error, Member, Module, Result, Value, Vm, function, unsupported};

pub static MODULE: Module =
    Module::new("numba.cuda.random", "Random numbers in kernels, with Numba's streams.", &[ROWS]);

static ROWS: &[Member] = &[
    function(
        "create_xoroshiro128p_states(n, seed, subsequence_start=0, stream=0)",
        "A device array of `n` states, one for each thread.",
        |vm, args| {
            let count = args.get(vm, 0)?;
            let (states, stream) = (seeded(vm, args, count)?, Stream::given(vm, &args[3])?);
            let array = Copier { stream: &stream, span: vm.span() }.duplicate(&states, MemoryKind::Device)?;
            Ok(Value::object(DeviceArray::new(array, stream).of_random_states()))
        },
    ),
    function(
        "init_xoroshiro128p_states(states, seed, subsequence_start=0, stream=0)",
        "Seeds states afresh.",
        |vm, args| {
            let target: Rc<DeviceArray> = args.get(vm, 0)?;
            let (&[count, _], true) = (target.array.shape(), target.holds_random_states) else {
                return Err(Error::type_error("expected the result of `create_xoroshiro128p_states`"));
            };
            let (states, stream) = (seeded(vm, args, count)?, Stream::given(vm, &args[3])?);
            Ok(Copier { stream: &stream, span: vm.span() }.copy(&target.array, &states)?.into())
        },
    ),
    function("xoroshiro128p_uniform_float32(states, index)", "A float32 from 0 up to 1.", kernel_only),
    function("xoroshiro128p_uniform_float64(states, index)", "A float64 from 0 up to 1.", kernel_only),
    function("xoroshiro128p_normal_float32(states, index)", "A float32 of mean 0 and deviation 1.", kernel_only),
    function("xoroshiro128p_normal_float64(states, index)", "A float64 of mean 0 and deviation 1.", kernel_only),
    function("xoroshiro128p_next(states, index)", "The next 64 bits of a stream.", kernel_only),
    function("xoroshiro128p_jump(states, index)", "Skips 2**64 numbers of a stream.", kernel_only),
    function("init_xoroshiro128p_state(states, index, seed)", "Seeds one stream.", kernel_only),
    unsupported("xoroshiro128p_dtype", "make states with `create_xoroshiro128p_states`"),
];

/// The seed and the first subsequence are arguments 1 and 2.
fn seeded(vm: &mut Vm, args: &Args, count: usize) -> Result<Array> {
    let seed = match number_of(&args[1]) {
        Some((seed, _)) if seed.dtype().is_float() => vm.float(&args[1])? as u64,
        _ => u64::try_from(vm.big_int(&args[1])? & num_bigint::BigInt::from(u64::MAX)).unwrap_or_default(),
    };
    let mut skipped: u64 = args.get(vm, 2)?;
    let half = u128::from(split_mix(seed));
    let mut state = half << 64 | half;
    let jump = LinearMap::of(jump);
    let mut power = jump.clone();
    while skipped > 0 {
        if skipped & 1 == 1 {
            state = power.apply(state);
        }
        power = LinearMap::of(|bits| power.apply(power.apply(bits)));
        skipped >>= 1;
    }
    Ok(Array::build(&[count, 2], |words: &mut [u64]| {
        for pair in words.chunks_exact_mut(2) {
            pair.copy_from_slice(&[state as u64, (state >> 64) as u64]);
            state = jump.apply(state);
        }
    })?)
}

fn split_mix(seed: u64) -> u64 {
    let mut mixed = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
    mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ mixed >> 31
}

/// One draw. The first word of a state is its low half.
fn step(state: u128) -> u128 {
    let first = state as u64;
    let mixed = first ^ (state >> 64) as u64;
    u128::from(mixed.rotate_left(36)) << 64 | u128::from(first.rotate_left(55) ^ mixed ^ mixed << 14)
}

/// 2^64 draws.
fn jump(mut state: u128) -> u128 {
    const POLYNOMIAL: u128 = 0xD86B_048B_86AA_9922_BEAC_0467_EBA5_FACB;
    let mut jumped = 0;
    for bit in 0..128 {
        if POLYNOMIAL >> bit & 1 == 1 {
            jumped ^= state;
        }
        state = step(state);
    }
    jumped
}

/// A function that is linear over bits, tabulated by byte: 16 look-ups stand for a jump's 128 draws.
#[derive(Clone)]
struct LinearMap(Vec<[u128; 256]>);

impl LinearMap {
    fn of(function: impl Fn(u128) -> u128) -> Self {
        let table = |position: usize| {
            let mut images = [0; 256];
            for byte in 1..256_usize {
                let lowest = byte & byte.wrapping_neg();
                let is_one_bit = byte == lowest;
                images[byte] = if is_one_bit {
                    function((byte as u128) << (8 * position))
                } else {
                    images[lowest] ^ images[byte ^ lowest]
                };
            }
            images
        };
        Self((0..16).map(table).collect())
    }

    fn apply(&self, bits: u128) -> u128 {
        self.0.iter().zip(bits.to_le_bytes()).fold(0, |sum, (images, byte)| sum ^ images[usize::from(byte)])
    }
}
