"""Add to a vector that was never given a value."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void pull(__global float4 *out, __global const float4 *in)
{
    float4 force;
    for (int k = 0; k < 2; k++) force += in[k]; out[get_global_id(0)] = force;
}
""")

program.pull(thr.to_device(np.zeros(8, np.float32)), thr.to_device(np.ones(8, np.float32)), global_size=2)
thr.synchronize()
