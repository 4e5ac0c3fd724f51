"""Build vectors, and read and write them through swizzles."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void swizzle(__global float4 *out, __global const float4 *in, float2 scale)
{
    int i = get_global_id(0);
    float4 v = in[i];
    float8 wide = (float8)(v.wzyx, v.xx, 1, i);
    wide.even = wide.odd * 2 - wide.lo;
    wide.s71 = scale;
    v.zx = v.xz * scale.yx;
    v.hi.y += 0.5f;
    float3 three = (float3)(v.s0, wide.hi.lo);
    out[4 * i] = v;
    out[4 * i + 1] = wide.lo + wide.hi.s3210;
    out[4 * i + 2] = (float4)(-three / 2, sizeof three);
    out[4 * i + 3] = 7;
    out[4 * i + 3].yw = (float2)(v[i % 4], vec_step(float3));
}
""")

out_dev = thr.array((5, 4, 4), np.float32)
program.swizzle(out_dev, thr.to_device(np.arange(20, dtype=np.float32)), np.complex64(2 - 3j), global_size=5)
out = out_dev.get()
