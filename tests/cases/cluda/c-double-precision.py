"""Sum a series and iterate a complex map in double precision."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
__kernel void precise(__global double *sums, __global double2 *orbit, double2 c)
{
    const int i = get_global_id(0);
    double term = 1, sum = 0;
    for (int k = 1; k < 20; k++) { sum += term; term *= (i - 1.5) / k; }
    sums[i] = sum + sqrt(2.0 + i) * M_PI;
    double2 z = (double2)(i / 8.0, 0);
    for (int k = 0; k < 5; k++) z = (double2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    orbit[i] = z;
}
""")

sums_dev, orbit_dev = thr.array(4, np.float64), thr.array(4, np.complex128)
program.precise(sums_dev, orbit_dev, np.complex128(-0.4 + 0.3j), global_size=4)
sums, orbit = sums_dev.get(), orbit_dev.get()
