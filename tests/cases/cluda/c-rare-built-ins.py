"""Strided copies, `upsample`, `nan`, `lgamma_r`, and macros that portable code tests."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
#ifndef cl_khr_global_int32_extended_atomics
#error this device is too old
#endif
_Pragma("OPENCL EXTENSION cl_khr_fp64 : enable")
__constant char *__constant word = "ok";

__kernel void mix_up(__global long *out, __global int *spread, __global const int *in)
{
    __local int tile[8];
    int t = get_local_id(0), sign;
    event_t copied = async_work_group_strided_copy(tile, in, 8, 2, 0);
    wait_group_events(1, &copied);
    copied = async_work_group_strided_copy(spread, tile, 8, 3, 0);
    wait_group_events(1, &copied);
    lgamma_r(t - 4.5f, &sign);
    out[4 * t] = upsample(-tile[7 - t], 0xfffffff0u + t);
    out[4 * t + 1] = upsample((char2)(t - 3, t), (uchar2)(200, 1)).x;
    out[4 * t + 2] = sign + 10 * isnan(nan(0u));
    out[4 * t + 3] = FLT_MAX_EXP + FLT_MIN_EXP * FLT_RADIX + DBL_MAX_10_EXP + word[t & 1];
}
""")

mixed, scattered = thr.array(32, np.int64), thr.to_device(np.zeros(24, np.int32))
program.mix_up(mixed, scattered, thr.to_device(np.arange(16, dtype=np.int32)), global_size=8, local_size=8)
out, spread = mixed.get(), scattered.get()
