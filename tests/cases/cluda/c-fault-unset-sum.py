"""Add to a variable that was never given a value."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void sum(__global int *out, __global const int *in, int n)
{
    int total;
    for (int k = 0; k < n; k++) total += in[k]; out[get_global_id(0)] = total;
}
""")

program.sum(thr.to_device(np.zeros(2, np.int32)), thr.to_device(np.zeros(4, np.int32)), np.int32(4), global_size=2)
thr.synchronize()
