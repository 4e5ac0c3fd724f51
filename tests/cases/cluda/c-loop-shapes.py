"""Count up and down with signed, unsigned and changing counters and bounds."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void count(__global int *out, int n, uint stride)
{
    const size_t id = get_global_id(0);
    int sums[10] = {0}, limit = n;
    for (int k = 0; k <= n; k += 3) sums[0] += k;
    for (int k = n; k >= (int)id; k--) sums[1] += k;
    for (uint k = id; k < n; k += stride) sums[2] += k;
    for (int k = -2; k < id; k++) sums[3] += 1;
    for (int k = 0; k < limit; k++) { limit--; sums[4] += k; }
    for (int k = 0; k < n; k++) { k += k % 3; sums[5] += k; }
    for (uint k = 3; k < 100; k--) sums[6] += 1;
    for (int k = 1; k < n; k += k) sums[7] += k;
    for (size_t k = id; k < n; k += get_global_size(0)) sums[8] += k;
    for (uchar k = 250; k != 4; k++) sums[9] += k;
    for (int k = 0; k < 10; k++) out[10 * id + k] = sums[k];
}
""")

out_dev = thr.array((4, 10), np.int32)
program.count(out_dev, np.int32(18), np.uint32(5), global_size=4)
out = out_dev.get()
