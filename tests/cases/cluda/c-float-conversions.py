"""Mix float, double and integers; a literal with no suffix is a double."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void mixed(__global double *out, __global const float *values)
{
    const int i = get_global_id(0);
    const float x = values[i];
    int whole = i;
    whole *= 1.7f;
    whole += x;
    const double row[] = {x + 0.1, x + 0.1f, (int)x, i / 2, i / 2.0f, whole, 0x1.8p1 * x, (float)(16777217 + i), x > 1 ? 1 : 0.5};
    for (int k = 0; k < sizeof row / sizeof row[0]; ++k)
        out[9 * i + k] = row[k];
}
""")

out_dev = thr.array((5, 9), np.float64)
program.mixed(out_dev, thr.to_device(np.array([0.25, -2.75, 1e6, 3.3, -0.999], np.float32)), global_size=5)
out = out_dev.get()
