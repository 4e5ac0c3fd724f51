"""add, reduce and matmul of tests/bench in OpenCL C, for simulator.py to run under Oclgrind.

Usage: opencl.py PROGRAM SIZE
"""

import sys
import time

import numpy as np
import pyopencl as cl

KERNELS = """
kernel void add(global const float *a, global const float *b, global float *c, int n) {
    int i = get_global_id(0);
    if (i < n) c[i] = a[i] + b[i];
}

kernel void reduce(global const float *a, global const float *unused, global float *sums, int n) {
    local float tile[256];
    int t = get_local_id(0);
    tile[t] = a[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
        if (t < stride) tile[t] += tile[t + stride];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (t == 0) sums[get_group_id(0)] = tile[0];
}

kernel void matmul(global const float *a, global const float *b, global float *c, int n) {
    local float tile_a[16][16], tile_b[16][16];
    int col = get_global_id(0), row = get_global_id(1), tx = get_local_id(0), ty = get_local_id(1);
    float total = 0;
    for (int k = 0; k < n; k += 16) {
        tile_a[ty][tx] = a[row * n + k + tx];
        tile_b[ty][tx] = b[(k + ty) * n + col];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int j = 0; j < 16; j++) total += tile_a[ty][j] * tile_b[j][tx];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * n + col] = total;
}
"""


def main(program: str, size: int) -> None:
    shape, group = ((size, size), (16, 16)) if program == "matmul" else ((size,), (256,))
    a, b = np.random.default_rng(1).random((2, *shape), dtype=np.float32)
    expected = {"add": np.add, "reduce": lambda a, _: a.reshape(-1, 256).sum(axis=1), "matmul": np.matmul}[program](
        a, b
    )
    result = np.zeros_like(expected)

    context = cl.create_some_context(interactive=False)
    assert "Oclgrind" in context.devices[0].name
    queue = cl.CommandQueue(context)
    kernel = cl.Kernel(cl.Program(context, KERNELS).build(), program)
    buffers = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=array) for array in (a, b, result)]
    times = []
    for _ in range(3):
        start = time.process_time()
        kernel(queue, shape, group, *buffers, np.int32(size)).wait()
        times.append(time.process_time() - start)
    cl.enqueue_copy(queue, result, buffers[2])
    np.testing.assert_allclose(result, expected, rtol=1e-4)
    print(f"{program} steady_ms={min(times) * 1000:.3f}")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
