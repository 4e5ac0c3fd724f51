"""Shift in place; a barrier does not order two groups."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void shift(__global int *data)
{
    const int i = get_global_id(0);
    const int next = data[(i + 1) % 16];
    barrier(CLK_GLOBAL_MEM_FENCE);
    data[i] = next + 1;
}
""")

program.shift(thr.to_device(np.zeros(16, np.int32)), global_size=16, local_size=8)
thr.synchronize()
