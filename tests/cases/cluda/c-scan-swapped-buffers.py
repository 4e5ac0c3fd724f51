"""Scan in local memory, swapping two pointers at each step."""
import numpy as np
import pyopencl as cl
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void scan(__global int *data, __local int *first, __local int *second)
{
    const uint lid = get_local_id(0);
    first[lid] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint gap = 1; gap < get_local_size(0); gap <<= 1) {
        second[lid] = first[lid] + (lid >= gap ? first[lid - gap] : 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        __local int *kept = first;
        first = second;
        second = kept;
    }
    data[get_global_id(0)] = first[lid];
}
""")

data_dev = thr.to_device(np.arange(64, dtype=np.int32) % 7 - 2)
program.scan(data_dev, cl.LocalMemory(4 * 32), cl.LocalMemory(4 * 32), global_size=64, local_size=32)
sums = data_dev.get()
