"""Loop one element past a private array."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void squares(__global int *data, int n)
{
    int table[4] = {0};
    for (int k = 0; k <= n; k++)
        table[k] = k * k;
    data[get_global_id(0)] = table[get_global_id(0)];
}
""")

program.squares(thr.to_device(np.zeros(4, np.int32)), np.int32(4), global_size=4)
thr.synchronize()
