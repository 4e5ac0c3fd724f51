"""The usual float atomic of OpenCL 1: a plain read, and a compare-and-swap in a loop."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
void add(volatile __global float *cell, float value)
{
    union { uint bits; float number; } seen, next;
    do {
        seen.number = *cell;
        next.number = seen.number + value;
    } while (atomic_cmpxchg((volatile __global uint *)cell, seen.bits, next.bits) != seen.bits);
}

__kernel void sum(__global float *total) { add(total, get_global_id(0)); }
""")

device = thr.to_device(np.zeros(1, np.float32))
program.sum(device, global_size=16, local_size=8)
total = device.get()
