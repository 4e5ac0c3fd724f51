"""Multiply matrices in tiles of local memory."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
#define TILE 4
__kernel __attribute__((reqd_work_group_size(TILE, TILE, 1)))
void matmul(const int n, const global float *restrict a, const global float *restrict b, global float *c)
{
    local float left[TILE][TILE], right[TILE][TILE + 1];
    const int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
    float sum = 0.0f;
    for (int start = 0; start < n; start += TILE) {
        left[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0.0f;
        right[y][x] = column < n && start + y < n ? b[(start + y) * n + column] : 0.0f;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++) sum += left[y][k] * right[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < n && column < n) c[row * n + column] = sum;
}
""")

a = (np.arange(49) % 5 - 2).astype(np.float32).reshape(7, 7)
c_dev = thr.array((7, 7), np.float32)
program.matmul(np.int32(7), thr.to_device(a), thr.to_device(a * a + 1), c_dev, global_size=(8, 8), local_size=(4, 4))
c = c_dev.get()
