"""Count in local and global memory with every atomic operation."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void tally(__global uint *bins, __global int *cells, __global const int *values)
{
    __local uint own[8];
    const int lid = get_local_id(0), v = values[get_global_id(0)];
    if (lid < 8) own[lid] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(own + (v & 7));
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < 8) atomic_add(&bins[lid], own[lid]);
    atomic_min(&cells[0], v); atomic_max(&cells[1], v); atomic_sub(&cells[2], v); atomic_dec(&cells[3]);
    atomic_or(&cells[4], 1 << (v & 15)); atomic_xor(&cells[5], v); atomic_and(&cells[6], ~(1 << lid));
    int seen = 0, expected;
    do {
        expected = seen;
        seen = atomic_cmpxchg(&cells[7], expected, expected + 2);
    } while (seen != expected);
}
""")

bins_dev, cells_dev = thr.to_device(np.zeros(8, np.uint32)), thr.to_device(np.array([0, 0, 0, 0, 0, 0, -1, 0], np.int32))
program.tally(bins_dev, cells_dev, thr.to_device(np.arange(48, dtype=np.int32) ** 2 % 37 - 9), global_size=48, local_size=16)
bins, cells = bins_dev.get(), cells_dev.get()
