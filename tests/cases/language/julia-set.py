"""A complex64 variable that starts from Python numbers stays complex64."""
import numpy as np
from numba import cuda


@cuda.jit(device=True)
def escape(z, c, limit):
    for count in range(limit):
        z = z * z + c
        if z.real * z.real + z.imag * z.imag >= 4:
            return count
    return limit


@cuda.jit
def draw(xs, image):
    x, y = cuda.grid(2)
    image[y, x] = escape(complex(xs[x], xs[y]), -0.5 + 0.25j, 12)


xs = np.linspace(-1.5, 1.5, 8, dtype=np.float32)
image = np.zeros((8, 8), dtype=np.uint8)
draw[(2, 2), (4, 4)](xs, image)
