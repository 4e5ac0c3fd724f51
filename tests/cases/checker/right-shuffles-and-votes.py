"""Every shuffle and vote, against its definition."""

import numpy as np
from numba import cuda


@cuda.jit
def exchange(a, out):
    t = cuda.threadIdx.x
    everyone = 0xFFFFFFFF
    out[0, t] = cuda.shfl_sync(everyone, a[t], 5)
    out[1, t] = cuda.shfl_up_sync(everyone, a[t], 3)
    out[2, t] = cuda.shfl_down_sync(everyone, a[t], 3)
    out[3, t] = cuda.shfl_xor_sync(everyone, a[t], 9)
    out[4, t] = cuda.ballot_sync(everyone, t % 3 == 0)
    out[5, t] = cuda.any_sync(everyone, t == 40)
    out[6, t] = cuda.all_sync(everyone, t != 40)
    out[7, t] = cuda.eq_sync(everyone, t < 48)
    out[8, t] = cuda.match_any_sync(everyone, t // 4)


a = np.arange(64, dtype=np.int64) * 10_000_000_000
out = np.zeros((9, 64), dtype=np.int64)
exchange[1, 64](a, out)
for t in range(64):
    lane = t % 32
    first = t - lane
    thirds = sum(1 << other for other in range(32) if (first + other) % 3 == 0)
    shuffled = [a[first + 5], a[t - 3 if lane >= 3 else t], a[t + 3 if lane < 29 else t], a[t ^ 9]]
    assert out[:4, t].tolist() == shuffled, t
    assert (out[4:, t] & 0xFFFFFFFF).tolist() == [thirds, t >= 32, t < 32, t < 32, 15 << (lane // 4 * 4)], t
print("right")
