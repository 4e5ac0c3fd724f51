"""Read a neighbour's local memory with no barrier."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void reverse(__global int *data)
{
    __local int tile[16];
    const int lid = get_local_id(0);
    tile[lid] = data[lid];
    data[lid] = tile[15 - lid];
}
""")

program.reverse(thr.to_device(np.arange(16, dtype=np.int32)), global_size=16, local_size=16)
thr.synchronize()
