import math

from numba import cuda, float32

TILE = 16


@cuda.jit(device=True)
def clamp(value, low, high):
    return min(max(value, low), high)


@cuda.jit
def smooth(image, out, counts, strength):
    tile = cuda.shared.array((TILE + 2, TILE + 2), dtype=float32)
    x, y = cuda.grid(2)
    tx = cuda.threadIdx.x
    ty = cuda.threadIdx.y
    rows, columns = image.shape
    left = cuda.blockIdx.x * TILE - 1
    top = cuda.blockIdx.y * TILE - 1
    for j in range(ty, TILE + 2, cuda.blockDim.y):
        for i in range(tx, TILE + 2, cuda.blockDim.x):
            row = clamp(top + j, 0, rows - 1)
            column = clamp(left + i, 0, columns - 1)
            tile[j, i] = image[row, column]
    cuda.syncthreads()
    if y >= rows or x >= columns:
        return
    centre = tile[ty + 1, tx + 1]
    total = float32(0)
    weights = float32(0)
    darkest = centre
    lightest = centre
    for down in range(3):
        for across in range(3):
            value = tile[ty + down, tx + across]
            difference = value - centre
            weight = math.exp(-strength * difference * difference)
            if down != 1:
                weight *= 0.5
            if across != 1:
                weight *= 0.5
            total += weight * value
            weights += weight
            darkest = min(darkest, value)
            lightest = max(lightest, value)
    mean = total / weights
    slope_x = tile[ty + 1, tx + 2] - tile[ty + 1, tx]
    slope_y = tile[ty + 2, tx + 1] - tile[ty, tx + 1]
    slope = math.sqrt(slope_x * slope_x + slope_y * slope_y)
    if slope > 0.25:
        mean = centre + 0.5 * (centre - mean)
    elif lightest - darkest < 0.01:
        mean = 0.5 * (lightest + darkest)
    mean = clamp(mean, darkest, lightest)
    out[y, x] = mean
    level = int(mean * counts.size)
    if level < 0:
        level = 0
    elif level >= counts.size:
        level = counts.size - 1
    cuda.atomic.add(counts, level, 1)
