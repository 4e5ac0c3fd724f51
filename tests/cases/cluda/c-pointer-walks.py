"""Walk, compare and subtract pointers, and choose between them."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
int total(__global const int *from, __global const int *to)
{
    int sum = 0;
    while (from < to) sum += *from++;
    return sum;
}

__global const int *find(__global const int *p, int n, int wanted)
{
    for (; n--; ++p)
        if (*p == wanted) return p;
    return 0;
}

void swap(int *a, int *b) { int kept = *a; *a = *b; *b = kept; }

__kernel void walk(__global int *out, __global const int *a, __global const int *b)
{
    const int i = get_global_id(0);
    __global const int *source = i % 2 ? a : b + 2, *found = find(a, 8, i * 3), *end = a + 8;
    int low = i, high = 4, grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
    int *larger = low > high ? &low : &high, *flat = &grid[0][0], (*row)[3] = grid + 1, **handle = &flat;
    *larger += 100;
    swap(&low, &grid[i % 2][1]);
    *handle += 1;
    out[4 * i] = total(source, source + i % 5);
    out[4 * i + 1] = found ? found - a : -1;
    out[4 * i + 2] = low * 1000 + high + end[-1 - i];
    out[4 * i + 3] = flat[3] * 10 + (*row)[2] + 2[b];
}
""")

a, b = np.arange(8, dtype=np.int32) * 2, np.arange(8, dtype=np.int32) + 50
out_dev = thr.array((7, 4), np.int32)
program.walk(out_dev, thr.to_device(a), thr.to_device(b), global_size=7)
out = out_dev.get()
