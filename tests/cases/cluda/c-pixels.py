"""Wrap, saturate and round bytes in uchar4 pixels."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void adjust(__global uchar4 *out, __global const uchar4 *in)
{
    int i = get_global_id(0);
    uchar4 p = in[i];
    float4 bright = convert_float4(p) * 1.5f - 20.5f;
    out[6 * i] = p + p;
    out[6 * i + 1] = add_sat(p, (uchar4)(100));
    out[6 * i + 2] = convert_uchar4_sat(bright);
    out[6 * i + 3] = convert_uchar4_sat_rte(bright);
    out[6 * i + 4] = as_uchar4(rotate(as_uint(p), 8u)) >> (uchar4)(0, 1, 8, 9);
    out[6 * i + 5] = (uchar4)((p.x + p.y + p.z) / 3, hadd(p.x, p.w), sub_sat(p.y, p.z), abs_diff(p.x, p.w));
}
""")

out_dev = thr.array((6, 6, 4), np.uint8)
program.adjust(out_dev, thr.to_device((np.arange(24) * 47 % 256).astype(np.uint8)), global_size=6)
out = out_dev.get()
