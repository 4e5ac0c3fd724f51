"""Hash with wrapping 32- and 64-bit arithmetic."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
uint next(ulong *state)
{
    const ulong old = *state;
    *state = old * 6364136223846793005UL + 1442695040888963407UL;
    return rotate((uint)(((old >> 18) ^ old) >> 27), (uint)-(old >> 59));
}

__kernel void hash(__global ulong *states, __global uint *words, ulong seed)
{
    const size_t i = get_global_id(0);
    ulong state = seed ^ i * 0x9E3779B97F4A7C15;
    uint crc = ~0u;
    for (int round = 0; round < 3; round++) {
        crc ^= next(&state);
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (0xEDB88320 & -(crc & 1));
    }
    states[i] = state % 1000000007 + state / 3;
    words[i] = crc + mad24((uint)i, 3u, 1u);
}
""")

states_dev, words_dev = thr.array(8, np.uint64), thr.array(8, np.uint32)
program.hash(states_dev, words_dev, np.uint64(2**63 + 12345), global_size=8)
states, words = states_dev.get(), words_dev.get()
