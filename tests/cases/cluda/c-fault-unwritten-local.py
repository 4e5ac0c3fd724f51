"""Read local memory that only half the group wrote."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void halves(__global int *data)
{
    __local int tile[8];
    const int lid = get_local_id(0);
    if (lid < 4) tile[lid] = lid;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[lid] = tile[7 - lid];
}
""")

program.halves(thr.to_device(np.zeros(8, np.int32)), global_size=8, local_size=8)
thr.synchronize()
