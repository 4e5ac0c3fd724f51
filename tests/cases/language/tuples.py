"""Tuples serve as vectors, tables and lists of offsets."""
import numpy as np
from numba import cuda

OFFSETS = ((0, 1), (1, 0), (0, -1), (-1, 0))
WEIGHTS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)


@cuda.jit(device=True)
def cross(a, b):
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@cuda.jit
def mix(points, board, out, scale):
    i = cuda.grid(1)
    x, y, z = points[i]
    head, *rest = cross((x, y, z), scale)
    out[i, 0] = head + max(rest) + sum((x, y, z)[1:])
    for dr, dc in OFFSETS:
        out[i, 1] += board[1 + dr, i + dc]
    out[i, 2] = x * WEIGHTS[i * 3] + WEIGHTS[-1 - i]
    out[i, 3] = (i in (0, 2)) + 2 * ((i, 1) == (1, 1)) + 4 * (board.shape != (3, 5))
    out[i, 4] = board.shape[i % 2] + len(OFFSETS + OFFSETS[:1]) + board[divmod(i * 4, 5)]


points = np.cos(np.arange(12, dtype=np.float32)).reshape(4, 3)
board = np.arange(15, dtype=np.float32).reshape(3, 5)
out = np.zeros((4, 5), dtype=np.float32)
mix[1, 4](points, board, out, (1.5, -2.0, 0.25))
