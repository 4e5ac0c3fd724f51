"""Run side effects once, and only on the side that is taken."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
int bump(int *counter, int by) { return *counter += by; }

__kernel void effects(__global int *out, __global const int *a, int n)
{
    int i = get_global_id(0), calls = 0, at = 0, slots[4] = {1, 2, 3, 4};
    int guarded = i < n && a[i] > 2;
    int either = i >= n || a[i] == 1;
    int chosen = i % 2 ? bump(&calls, 10) : bump(&calls, 1);
    (void)(i % 3 == 0 && bump(&calls, 100));
    slots[at++] += 10;
    slots[++at]--;
    int x, y;
    x = y = i != 0 ? 60 / i : -1;
    __global int *row = &out[6 * i];
    row[0] = guarded; row[1] = either; row[2] = chosen + calls;
    row[3] = slots[0] * 100 + slots[2] * 10 + at; row[4] = x + y; row[5] = (x++, x * 2);
}
""")

out_dev = thr.array((8, 6), np.int32)
program.effects(out_dev, thr.to_device(np.arange(5, dtype=np.int32)), np.int32(5), global_size=8)
out = out_dev.get()
