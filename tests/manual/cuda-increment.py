"""A first kernel: thread positioning by hand and with cuda.grid, in one and two dimensions."""
from __future__ import division, print_function

import math

import numpy
from numba import cuda


@cuda.jit
def add_one(cells):
    position = cuda.threadIdx.x + cuda.blockIdx.x * cuda.blockDim.x
    if position < cells.size:
        cells[position] += 1


@cuda.jit
def add_one_2d(cells):
    x, y = cuda.grid(2)
    if x < cells.shape[0] and y < cells.shape[1]:
        cells[x, y] += 1


print(cuda.gpus)
vector = numpy.ones(300)
threads = 32
blocks = (vector.size + (threads - 1)) // threads
add_one[blocks, threads](vector)
print(vector[:5], vector.sum())
assert vector.sum() == 600

table = numpy.zeros((20, 35), dtype=numpy.int16)
threads = (16, 16)
blocks = tuple(int(math.ceil(side / t)) for side, t in zip(table.shape, threads))
add_one_2d[blocks, threads](table)
print("grid %s of blocks %s" % (blocks, threads))
assert numpy.all(table == 1)
