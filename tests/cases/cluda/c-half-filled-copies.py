"""Structs and vectors are copied with parts that were never written, and that nothing uses."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
typedef struct { float distance; int id; int spare; } Hit;

Hit trace(int i)
{
    Hit hit;
    hit.id = -1;
    if (i & 1) { hit.id = i; hit.distance = 2; }
    return hit;
}

__kernel void mirror(__global float *out)
{
    __local Hit hits[8];
    __local float4 points[8];
    int t = get_local_id(0);
    hits[t].distance = t;
    hits[t].id = 2 * t;
    points[t].xyz = (float3)(t);
    barrier(CLK_LOCAL_MEM_FENCE);
    Hit hit = hits[7 - t], own = trace(t);
    float4 point = points[7 - t] * 2;
    out[t] = hit.distance + hit.id + point.z + (own.id < 0 ? 0 : own.distance);
}
""")

device = thr.array(8, np.float32)
program.mirror(device, global_size=8, local_size=8)
out = device.get()
