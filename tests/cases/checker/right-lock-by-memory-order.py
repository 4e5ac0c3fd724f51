"""OpenCL 2's acquire and release make a lock, with no fence in the text."""

import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile("""
__kernel void count(__global int *total, __global atomic_int *lock)
{
    while (atomic_exchange_explicit(lock, 1, memory_order_acquire)) {}
    total[0] += 1;
    atomic_store_explicit(lock, 0, memory_order_release);

    int open = 0;
    while (!atomic_compare_exchange_weak_explicit(lock, &open, 1, memory_order_acquire, memory_order_relaxed)) open = 0;
    total[0] += 10;
    atomic_store(lock, 0);
}
""")

device = thr.to_device(np.zeros(1, np.int32))
program.count(device, thr.to_device(np.zeros(1, np.int32)), global_size=8, local_size=4)
total = device.get()
