"""Conway's rules, with one thread for each cell. Press on the board to sow."""

import numpy as np
from numba import cuda

WIDTH, HEIGHT = 144, 96
GRID = (WIDTH // 16, HEIGHT // 16), (16, 16)


@cuda.jit
def step(old, new):
    x, y = cuda.grid(2)
    neighbours = -old[y, x]
    for down in range(-1, 2):
        for across in range(-1, 2):
            neighbours += old[(y + down) % HEIGHT, (x + across) % WIDTH]
    new[y, x] = neighbours == 3 or (old[y, x] == 1 and neighbours == 2)


@cuda.jit
def sow(board, at_x, at_y, radius):
    x, y = cuda.grid(2)
    if abs(x - at_x) + abs(y - at_y) <= radius:
        board[y, x] = 1


seeds = np.random.default_rng(1).random((HEIGHT, WIDTH)) < 0.3
board = cuda.to_device(seeds.astype(np.int32))
spare = cuda.device_array_like(board)


# live: generations 0 to 10, brush 1 to 12, return 0 to 1
def frame(pointer=None, generations=1, brush=3):
    global board, spare
    for _ in range(generations):
        step[GRID](board, spare)
        board, spare = spare, board
    if pointer is not None:
        x, y, pressed = pointer
        if pressed:
            sow[GRID](board, int(x), int(y), brush)
    return board


frame()

# Try this: while it plays, change `neighbours == 2` to `1 <= neighbours <= 5`.
