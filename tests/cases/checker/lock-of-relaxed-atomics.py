"""Relaxed atomics keep others out, but order nothing."""

import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile("""
__kernel void count(__global int *total, __global atomic_int *lock)
{
    while (atomic_exchange_explicit(lock, 1, memory_order_relaxed)) {}
    total[0] += 1;
    atomic_store_explicit(lock, 0, memory_order_relaxed);
}
""")

device = thr.to_device(np.zeros(1, np.int32))
program.count(device, thr.to_device(np.zeros(1, np.int32)), global_size=8, local_size=4)
total = device.get()
