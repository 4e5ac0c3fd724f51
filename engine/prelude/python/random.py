"""The xoroshiro128+ generator of Blackman and Vigna, giving the streams of `numba.cuda.random`."""

import math

from numba import float32, float64, uint64


def rotate_left(word, count):
    return (word << count) | (word >> (64 - count))


def init_xoroshiro128p_state(states, index, seed):
    # One round of SplitMix64.
    mixed = uint64(seed) + 0x9E3779B97F4A7C15
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        mixed = (mixed ^ (mixed >> shift)) * factor
    state = states[int(index)]
    state.s0 = state.s1 = mixed


def xoroshiro128p_next(states, index):
    state = states[int(index)]
    low, high = state.s0, state.s1
    mixed = low ^ high
    state.s0 = rotate_left(low, 55) ^ mixed ^ (mixed << 14)
    state.s1 = rotate_left(mixed, 36)
    return low + high


def xoroshiro128p_jump(states, index):
    state = states[int(index)]
    low = high = uint64(0)
    for bit in range(128):
        polynomial = 0xBEAC0467EBA5FACB if bit < 64 else 0xD86B048B86AA9922
        if (polynomial >> (bit & 63)) & 1:
            low ^= state.s0
            high ^= state.s1
        xoroshiro128p_next(states, index)
    state.s0, state.s1 = low, high


def uint64_to_unit_float32(word):
    # 53 bits are exact in float64, so this one rounding equals Numba's, and no float64 is needed.
    return float32(uint64(word) >> 11) * 2.0**-53


def uint64_to_unit_float64(word):
    return float64(uint64(word) >> 11) * 2.0**-53


def xoroshiro128p_uniform_float32(states, index):
    return uint64_to_unit_float32(xoroshiro128p_next(states, index))


def xoroshiro128p_uniform_float64(states, index):
    return uint64_to_unit_float64(xoroshiro128p_next(states, index))


def box_muller(states, index, dtype):
    # Numba draws float32 and takes the logarithm in float32, whatever the type of the result.
    for_radius = xoroshiro128p_uniform_float32(states, index)
    for_angle = xoroshiro128p_uniform_float32(states, index)
    return math.sqrt(-2 * dtype(math.log(for_radius))) * math.cos(math.tau * dtype(for_angle))


def xoroshiro128p_normal_float32(states, index):
    return box_muller(states, index, float32)


def xoroshiro128p_normal_float64(states, index):
    return box_muller(states, index, float64)
