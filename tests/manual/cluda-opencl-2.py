"""OpenCL 2's functions of a whole group and its atomics, a vector argument, and a macro from the compiler's options."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile("""
kernel void collect(global int *out, global atomic_int *count, global const int *values, int4 weights)
{
    const int i = get_global_linear_id(), v = values[i];
    assert(i < COUNT);
    out[4 * i] = work_group_reduce_add(v) * weights.x;
    out[4 * i + 1] = work_group_scan_exclusive_add(v) * weights.y;
    out[4 * i + 2] = work_group_scan_inclusive_max(v) * weights.z;
    out[4 * i + 3] = work_group_broadcast(v, 2) * weights.w + work_group_any(v > 9);
    atomic_fetch_add_explicit(count, 1, memory_order_relaxed);
}
""", compiler_options=["-D", "COUNT=16", "-cl-std=CL2.0"])

values = (np.arange(16, dtype=np.int32) * 7 % 17 - 6).reshape(2, 8)
out, count = thr.array((2, 8, 4), np.int32), thr.to_device(np.zeros(1, np.int32))
program.collect(out, count, thr.to_device(values), np.array([1, 2, 3, 4], np.int32), global_size=16, local_size=8)
got = out.get()
assert (got[..., 0] == values.sum(axis=1, keepdims=True)).all()
assert (got[..., 1] == 2 * (values.cumsum(axis=1) - values)).all()
assert (got[..., 2] == 3 * np.maximum.accumulate(values, axis=1)).all()
assert (got[..., 3] == 4 * values[:, 2:3] + (values > 9).any(axis=1, keepdims=True)).all()
assert count.get()[0] == 16
