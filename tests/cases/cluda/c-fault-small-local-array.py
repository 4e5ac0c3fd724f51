"""Launch more work-items in a group than the local array has room for."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void stage(__global int *data)
{
    __local int tile[8];
    tile[get_local_id(0)] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = tile[get_local_id(0) / 2];
}
""")

program.stage(thr.to_device(np.zeros(16, np.int32)), global_size=16, local_size=16)
thr.synchronize()
