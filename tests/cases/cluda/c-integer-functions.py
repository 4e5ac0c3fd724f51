"""Call the integer built-ins on narrow, wide, signed and unsigned types."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
#define ALL(T) { const T a = x, b = y; \
    *out++ = abs(a); *out++ = abs_diff(a, b); *out++ = add_sat(a, b); *out++ = sub_sat(a, b); *out++ = hadd(a, b); \
    *out++ = rhadd(a, b); *out++ = clz(a); *out++ = popcount(a); *out++ = mul_hi(a, b); *out++ = rotate(a, b); \
    *out++ = mad_sat(a, b, a); *out++ = convert_short_sat(a); *out++ = convert_uint_sat(a); }

__kernel void functions(__global long *out, __global const long *values)
{
    const int i = get_global_id(0);
    const long x = values[i], y = values[(i + 1) % 4];
    out += i * 6 * 13;
    ALL(char) ALL(ushort) ALL(int) ALL(uint) ALL(long) ALL(ulong)
}
""")

values = np.array([0, -3, 0x7FF0123470F0F07F, -0x7F0F12347ABCDE80], np.int64)
out_dev = thr.array((4, 6, 13), np.int64)
program.functions(out_dev, thr.to_device(values), global_size=4)
out = out_dev.get()
