"""Print integers, floats, characters, strings and vectors."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void show(__global const float *values, long big)
{
    if (get_global_id(0) != 1) return;
    printf("item %d of %u: %5.2f|%-9.1e|%g\n", (int)get_global_id(0), (uint)get_global_size(0), values[1], values[2], 1e-5f);
    printf("%ld %#x %03o %c %s|%6s| 100%%\n", big, 255, 8, 'a' + 1, "one" " two", "right");
    printf("%.1v4hlf %v2hld\n", vload4(0, values), (int2)(-1, 2));
}
""")

program.show(thr.to_device(np.array([1, 2.5, -300, 4], np.float32)), np.int64(-(2**40)), global_size=4)
thr.synchronize()
