"""Rows, columns and stepped slices are views that can be read, filled and passed on."""
import numpy as np
from numba import cuda


@cuda.jit(device=True)
def weigh(values):
    total = 0
    for position, value in enumerate(values, 1):
        total += position * value
    return total


@cuda.jit
def cut(grid, out, shifted):
    i = cuda.grid(1)
    row = grid[i]
    out[i, 0] = weigh(row[i:])
    out[i, 1] = weigh(row[::-2])
    out[i, 2] = weigh(grid[:, i][1:-1])
    out[i, 3] = weigh(row[4:i:-1]) + len(row[10:]) + row[-100:100].size
    out[i, 4] = grid.T[i][0] + grid[1:, 2:][i - 1, -1]
    for a, b in zip(row, reversed(grid[0])):
        out[i, 5] += a * b
    out[i, 6:] = i
    out[i, 7:] = row[:2]
    shifted[i, :] = row
    shifted[i, 1:] = shifted[i, :-1]
    shifted[i][:2] = 7, 8


grid = np.arange(24, dtype=np.int64).reshape(4, 6)
out = np.zeros((4, 9), dtype=np.int64)
shifted = np.zeros_like(grid)
cut[1, 4](grid, out, shifted)
