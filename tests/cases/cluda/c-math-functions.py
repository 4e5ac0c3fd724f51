"""Call the math built-ins, with their second results through pointers."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void functions(__global float *out, __global const float *values)
{
    const int i = get_global_id(0);
    const float x = values[i], size = fabs(x);
    float cosine, whole, floored;
    int exponent;
    const float sine = sincos(x, &cosine), part = modf(x, &whole), rest = fract(x, &floored), mantissa = frexp(x, &exponent);
    const float row[] = {
        sine, cosine, part, whole, rest, floored, mantissa, exponent, sqrt(size), rsqrt(size), exp(x), log2(size),
        pow(size, 1.5f), pown(x, 3), rootn(x, 3), atan2(x, 2.0f), hypot(x, 2.0f), tanh(x), erf(x), fmod(x, 0.75f), round(x),
        rint(x), ldexp(x, i), mad(x, x, 1.0f), mix(1.0f, x, 0.25f), smoothstep(-1.0f, 3.0f, x), step(0.5f, x), sign(x),
        sinpi(x), cospi(x), degrees(x), fdim(x, 1.0f), logb(x), maxmag(x, -2.0f), copysign(M_PI_F, x), isnan(sqrt(x)),
    };
    for (int k = 0; k < 36; k++) out[36 * i + k] = row[k];
}
""")

out_dev = thr.array((4, 36), np.float32)
program.functions(out_dev, thr.to_device(np.array([0.3, -1.7, 2.5, 5.25], np.float32)), global_size=4)
out = out_dev.get()
