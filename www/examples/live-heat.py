"""Heat spreads over a plate. Press on it to add more."""

import numpy as np
from numba import cuda

WIDTH, HEIGHT = 192, 128
GRID = (WIDTH // 16, HEIGHT // 16), (16, 16)


@cuda.jit
def diffuse(old, new, rate):
    x, y = cuda.grid(2)
    if 0 < y < HEIGHT - 1 and 0 < x < WIDTH - 1:
        around = old[y - 1, x] + old[y + 1, x] + old[y, x - 1] + old[y, x + 1]
        new[y, x] = old[y, x] + rate * (around - 4 * old[y, x])
    else:
        new[y, x] = 0  # The edge is kept cold.


@cuda.jit
def heat(plate, at_x, at_y):
    x, y = cuda.grid(2)
    if (x - at_x) ** 2 + (y - at_y) ** 2 < 50:
        plate[y, x] = 100


start = np.zeros((HEIGHT, WIDTH), dtype=np.float32)
start[30:98, 30:54] = start[24:52, 104:164] = start[80:108, 116:144] = 100
plate, spare = cuda.to_device(start), cuda.to_device(start)


# live: rate 0.0 to 0.26, steps 1 to 40, return 0 to 100
def frame(pointer=None, rate=0.1, steps=2):
    global plate, spare
    for _ in range(steps):
        diffuse[GRID](plate, spare, np.float32(rate))
        plate, spare = spare, plate
    if pointer is not None:
        x, y, pressed = pointer
        if pressed:
            heat[GRID](plate, int(x), int(y))
    return plate


frame()

# Try this: raise the rate past 0.25, where the method stops being stable.
