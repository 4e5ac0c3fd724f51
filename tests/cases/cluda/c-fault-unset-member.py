"""Use a member of a struct that was never given a value."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
typedef struct { int count, total; } Tally;

__kernel void mean(__global int *out)
{
    Tally tally;
    tally.count = 2;
    out[get_global_id(0)] = tally.total + tally.count;
}
""")

program.mean(thr.to_device(np.zeros(2, np.int32)), global_size=2)
thr.synchronize()
