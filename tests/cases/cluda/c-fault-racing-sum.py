"""Add into one cell with no atomic, inside a macro."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
#define ACCUMULATE(total, x) (total) += (x)
__kernel void sum(__global int *total)
{
    ACCUMULATE(*total, 1 + get_global_id(0));
}
""")

program.sum(thr.to_device(np.zeros(1, np.int32)), global_size=16, local_size=8)
thr.synchronize()
