"""`cmath`, powers and division in all four quadrants and on the axes."""
import cmath

import numpy as np
from numba import cuda


@cuda.jit
def apply(points, out):
    i = cuda.grid(1)
    z = points[i]
    out[0, i] = cmath.sqrt(z) + cmath.exp(z)
    out[1, i] = cmath.log(z) + cmath.log10(z)
    out[2, i] = cmath.sin(z) * cmath.cos(z) - cmath.tan(z)
    out[3, i] = cmath.sinh(z) / cmath.cosh(z) + cmath.tanh(z)
    out[4, i] = cmath.asin(z) + 2 * cmath.acos(z) + 3 * cmath.atan(z)
    out[5, i] = cmath.asinh(z) + 2 * cmath.acosh(z) + 3 * cmath.atanh(z)
    out[6, i] = z**3 + z**-2 + z**0.3 + 2**z
    out[7, i] = cmath.rect(*cmath.polar(z)) + 1 / z - (2 - z).conjugate()


points = np.array([0.3 + 0.4j, -1.5 + 2j, -0.2 - 3j, 4 - 0.01j, -2.5, 0.5j], dtype=np.complex64)
out = np.zeros((8, 6), dtype=np.complex64)
apply[1, 6](points, out)
