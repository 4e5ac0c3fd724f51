"""See the same bytes as other types, by casts, a union and as_type."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void bits(__global uint *out, __global float *values, __global half *halves)
{
    const int i = get_global_id(0);
    const float4 four = ((__global float4 *)values)[i];
    __global const uchar *bytes = (__global const uchar *)values;
    union { float number; uint word; uchar octets[4]; } pun = {four.y};
    pun.octets[0] ^= 1;
    vstore_half(four.z / 3, i, halves);
    out[6 * i] = pun.word;
    out[6 * i + 1] = bytes[16 * i + 7] << 8 | bytes[16 * i + 6];
    out[6 * i + 2] = *(__global const uint *)(bytes + 16 * i + 12);
    out[6 * i + 3] = as_uint2(as_ulong(four.xy) + 1).y ^ as_ushort2(four.w).y;
    out[6 * i + 4] = as_uint(vload_half(i, halves));
    out[6 * i + 5] = vload3(i, values).z;
}
""")

out_dev, halves_dev = thr.array((4, 6), np.uint32), thr.array(4, np.uint16)
program.bits(out_dev, thr.to_device(np.arange(16, dtype=np.float32) * 1.25), halves_dev.view(np.float16), global_size=4)
out, halves = out_dev.get(), halves_dev.get()
