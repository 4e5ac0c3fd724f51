"""Zoom into the Mandelbrot set. Press on the image to steer."""

import math

import numpy as np
from numba import cuda, float32

WIDTH, HEIGHT = 336, 224


@cuda.jit
def mandelbrot(image, centre_x, centre_y, pixel, limit):
    column, row = cuda.grid(2)
    real = centre_x + (column - WIDTH // 2) * pixel
    imaginary = centre_y + (row - HEIGHT // 2) * pixel
    x = y = shade = float32(0)
    for step in range(limit):
        x, y = x * x - y * y + real, 2 * x * y + imaginary
        if x * x + y * y > 4:
            shade = math.sqrt(float32(step))
            break
    image[row, column] = shade


image = cuda.device_array((HEIGHT, WIDTH), dtype=np.float32)
centre = [-0.7436, 0.1318]


# live: zoom 0.0 to 14.0, limit 10 to 500
def frame(pointer=None, zoom=0.0, limit=60):
    pixel = 3.6 / WIDTH / 2**zoom
    if pointer is not None:
        x, y, pressed = pointer
        if pressed:
            centre[0] += 0.05 * (x - WIDTH // 2) * pixel
            centre[1] += 0.05 * (y - HEIGHT // 2) * pixel
    view = np.float32(centre[0]), np.float32(centre[1]), np.float32(pixel)
    mandelbrot[(WIDTH // 16, HEIGHT // 16), (16, 16)](image, *view, limit)
    return image


frame()

# Try this: while it plays, change `2 * x * y` to `2 * abs(x * y)`.
