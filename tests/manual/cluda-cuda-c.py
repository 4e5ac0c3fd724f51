"""CUDA C through Reikna: thread indices, dynamic shared memory, references, overloads, atomics and a packed float3."""
import numpy as np
from reikna import cluda

thr = cluda.cuda_api().Thread.create()
program = thr.compile(r"""
#include <math.h>
#include <stdint.h>

struct Matrix { int width; const float *elements; };

__device__ __forceinline__ float at(const Matrix &m, int row, int column) { return m.elements[row * m.width + column]; }
__device__ void keep_larger(float &best, float value) { best = fmaxf(best, value); }
__device__ int twice(int x) { return x << 1; }
__device__ float twice(float x) { return x + x; }

extern "C" {
__global__ void __launch_bounds__(64) row_maxima(float *out, const float *__restrict__ data, int width)
{
    extern __shared__ float local[];
    const Matrix m = {width, data};
    local[threadIdx.x] = -INFINITY;
    for (unsigned k = threadIdx.x; k < width; k += blockDim.x) keep_larger(local[threadIdx.x], at(m, blockIdx.x, k));
    for (int half = blockDim.x / 2; half > 0; half >>= 1) {
        __syncthreads();
        if (threadIdx.x < half) keep_larger(local[threadIdx.x], local[threadIdx.x + half]);
    }
    if (threadIdx.x == 0) out[blockIdx.x] = twice(local[0]) + float(twice(1));
}
}

KERNEL void lengths(float *total, uint32_t *near, const float3 *points)
{
    const float3 p = points[get_global_id(0)];
    const float2 flat = make_float2(p.x, p.y);
    atomicAdd(total, sqrtf(flat.x * flat.x + flat.y * flat.y + powf(p.z, 2)));
    if (abs(static_cast<int>(p.x)) - 3 < 0) atomicAdd(near, __popc(5u));
}
""")

data = (np.arange(150) * 37 % 101).astype(np.float32).reshape(3, 50)
out = thr.array(3, np.float32)
program.row_maxima(out, thr.to_device(data), np.int32(50), global_size=48, local_size=16, local_mem=64)
assert (out.get() == 2 * data.max(axis=1) + 2).all()

points = (np.arange(24, dtype=np.float32) - 12).reshape(8, 3) / 2
total, near = thr.to_device(np.zeros(1, np.float32)), thr.to_device(np.zeros(1, np.uint32))
program.lengths(total, near, thr.to_device(points), global_size=8)
assert np.isclose(total.get()[0], np.sqrt((points**2).sum(axis=1)).sum(), rtol=1e-5)
assert near.get()[0] == 2 * (abs(points[:, 0].astype(int)) < 3).sum()
