"""Write past the end through a helper's pointer."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
void put(__global int *cell, int value)
{
    *cell = value;
}

__kernel void fill(__global int *data)
{
    put(data + get_global_id(0), 1);
}
""")

program.fill(thr.to_device(np.zeros(13, np.int32)), global_size=16, local_size=8)
thr.synchronize()
