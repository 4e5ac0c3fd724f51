"""Subtract from an unsigned zero, and read before the start."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void difference(__global int *out, __global const int *in)
{
    const size_t i = get_global_id(0);
    if (i - 1 >= 0)
        out[i] = in[i] - in[i - 1];
}
""")

program.difference(thr.to_device(np.zeros(8, np.int32)), thr.to_device(np.zeros(8, np.int32)), global_size=8)
thr.synchronize()
