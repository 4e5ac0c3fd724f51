"""Compare vectors, and choose lanes with the masks."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void masks(__global int4 *out, __global const int4 *in)
{
    int i = get_global_id(0);
    int4 v = in[i], mask = v > 2;
    float4 f = convert_float4(v);
    __global int4 *row = out + 8 * i;
    row[0] = mask;
    row[1] = mask ? v : -v;
    row[2] = select(v, (int4)(9), isless(f, (float4)(0)));
    row[3] = (int4)(any(mask), all(mask), any(!v), select(1, 2, i));
    row[4] = (v && mask) | (v << 2);
    row[5] = shuffle(v, (uint4)(3, 3, i, 0)) + shuffle2(v, mask, (uint4)(7, 1, 4, 2));
    row[6] = bitselect(v, ~v, (int4)(6)) % 5;
    row[7] = clamp(v, -1, 3) + max(v, 0);
}
""")

out_dev = thr.array((3, 8, 4), np.int32)
program.masks(out_dev, thr.to_device(np.array([3, 4, 5, 6, -7, 0, 2, 9, -1, -2, 1, 0], np.int32)), global_size=3)
out = out_dev.get()
