"""Count a float4 pointer's elements in floats."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void twice(__global float4 *data)
{
    data[get_global_id(0)] *= 2;
}
""")

program.twice(thr.to_device(np.ones(16, np.float32)), global_size=16)
thr.synchronize()
