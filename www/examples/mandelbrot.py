"""Draw the Mandelbrot set, with one thread for each pixel."""

import numpy as np
from numba import cuda, float32


@cuda.jit(device=True)
def escape_time(real, imaginary, limit):
    x = y = float32(0)
    for step in range(limit):
        x, y = x * x - y * y + real, 2 * x * y + imaginary
        if x * x + y * y > 4:
            return step
    return limit


@cuda.jit
def mandelbrot(image, left, top, pixel, limit):
    column, row = cuda.grid(2)
    if row < image.shape[0] and column < image.shape[1]:
        x, y = left + column * pixel, top + row * pixel
        image[row, column] = escape_time(x, y, limit)


image = np.zeros((320, 480), dtype=np.int32)
left, top, pixel = np.float32(-2.4), np.float32(-1.2), np.float32(0.0075)

mandelbrot[(30, 20), (16, 16)](image, left, top, pixel, 40)
print(f"{(image == 40).mean():.1%} of the pixels never escaped")

# Try this: under Launch, raise the limit or shrink the pixel, and launch again.
