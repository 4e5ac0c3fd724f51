"""Promote, convert, divide and shift integers by C's rules."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void rules(__global long *out, __global const int *values)
{
    const int i = get_global_id(0), v = values[i];
    __global long *row = out + 16 * i;
    const uchar small = v;
    const short narrow = v;
    *row++ = small + small;
    *row++ = (char)v >> 1;
    *row++ = narrow * narrow;
    *row++ = v / 7;
    *row++ = v % 7;
    *row++ = v / 7u;
    *row++ = v < 1u;
    *row++ = v < 1l;
    *row++ = (uint)v >> (i + 30);
    *row++ = (long)v << 20 >> 3;
    *row++ = ~small;
    *row++ = -(uint)v;
    *row++ = !v + !!v * 2 + (v > 3 == v < 100);
    *row++ = 0x80000000 + v;
    *row++ = 2147483648 + v;
    *row = sizeof(v + 1l) + 10 * sizeof(small + small) + 100 * sizeof 'a' + 010 * '\n';
}
""")

values = np.array([0, 1, -1, 5, -200, 70000, -123456789, 2147483647], np.int32)
out_dev = thr.array((8, 16), np.int64)
program.rules(out_dev, thr.to_device(values), global_size=8)
out = out_dev.get()
