"""Wait at a barrier in only some work-items."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void some(__global int *data)
{
    if (get_local_id(0) < 4) {
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
    data[get_global_id(0)] = 1;
}
""")

program.some(thr.to_device(np.zeros(8, np.int32)), global_size=8, local_size=8)
thr.synchronize()
