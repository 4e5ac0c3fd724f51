"""CUDA's bit functions work at their argument's own width, and libdevice takes C's names."""
import math

import numpy as np
from numba import cuda
from numba.cuda import libdevice


@cuda.jit
def inspect(words, out, floats):
    i = cuda.grid(1)
    word = words[i]
    out[i, :4] = cuda.popc(word), cuda.clz(word), cuda.ffs(word), cuda.brev(word)
    out[i, 4] = cuda.clz(np.uint64(word)) + cuda.popc(np.int8(word))
    out[i, 5] = libdevice.umulhi(word, 3000000000)
    out[i, 6] = np.float32(i).view(np.uint32)
    floats[i, :] = libdevice.rsqrtf(i + 1), libdevice.sinpi(i / 4), libdevice.fmaf(i, 0.5, 1)
    floats[i, :2] *= 2


def main():
    words = [0, 1, 0x00F0_0000, 0xFFFF_FFFE]
    out, floats = np.zeros((4, 7), dtype=np.int64), np.zeros((4, 3), dtype=np.float32)
    inspect[1, 4](np.array(words, dtype=np.uint32), out, floats)
    for i, word in enumerate(words):
        bits = f"{word:032b}"
        assert out[i].tolist() == [
            bits.count("1"),
            32 - word.bit_length(),
            (word & -word).bit_length(),
            int(bits[::-1], 2),
            64 - word.bit_length() + bits[-8:].count("1"),
            word * 3000000000 >> 32,
            [0, 0x3F80_0000, 0x4000_0000, 0x4040_0000][i],
        ]
        assert np.allclose(floats[i], [2 / math.sqrt(i + 1), 2 * math.sin(math.pi * i / 4), i / 2 + 1])


main()
