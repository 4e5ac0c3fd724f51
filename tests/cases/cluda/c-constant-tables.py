"""Filter an image with tables in constant memory."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__constant float SOBEL[2][3][3] = {{{-1, 0, 1}, {-2, 0, 2}, {-1, 0, 1}}, {-1, -2, -1, 0, 0, 0, 1, 2, 1}};
__constant int RADIUS = 1;
__constant char SHADES[] = " .:#";
__constant struct { int2 size; float gain; } SETUP = {(int2)(6, 5), 0.125f};

__kernel void edges(__global char *out, __global const uchar *image, __constant float *weights)
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    float strength = 0;
    for (int way = 0; way < 2; way++) {
        float sum = 0;
        for (int dy = -RADIUS; dy <= RADIUS; dy++)
            for (int dx = -RADIUS; dx <= RADIUS; dx++) {
                const int2 p = clamp(at + (int2)(dx, dy), (int2)(0), SETUP.size - 1);
                sum += SOBEL[way][dy + 1][dx + 1] * image[p.y * SETUP.size.x + p.x];
            }
        strength += weights[way] * fabs(sum);
    }
    out[at.y * SETUP.size.x + at.x] = SHADES[min((int)(strength * SETUP.gain), (int)sizeof SHADES - 2)];
}
""")

image = (np.arange(30) ** 2 % 11).astype(np.uint8)
out_dev = thr.array((5, 6), np.int8)
program.edges(out_dev, thr.to_device(image), thr.to_device(np.array([1, 0.5], np.float32)), global_size=(6, 5))
out = out_dev.get()
