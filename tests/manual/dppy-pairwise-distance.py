"""Distances between all pairs of points, on NumPy arrays laid over shared USM."""
import argparse
from math import sqrt
from time import time

import dpctl
import dpctl.memory as dpctl_mem
import numba_dppy as dppy
import numpy as np

parser = argparse.ArgumentParser(description="Times a distance matrix")
parser.add_argument("-n", type=int, default=24, help="number of points")
parser.add_argument("-d", type=int, default=3, help="dimensions")
parser.add_argument("-r", type=int, default=2, help="repeats")
args = parser.parse_args()


@dppy.kernel
def distances(points, out, count, dimensions):
    row = dppy.get_global_id(0)
    for other in range(count):
        squares = 0.0
        for k in range(dimensions):
            gap = points[row, k] - points[other, k]
            squares += gap * gap
        out[row, other] = sqrt(squares)


def in_shared_memory(array):
    block = dpctl_mem.MemoryUSMShared(array.size * array.dtype.itemsize)
    twin = np.ndarray(array.shape, buffer=block, dtype=array.dtype)
    np.copyto(twin, array)
    return twin


points = np.random.random((args.n, args.d))
with dppy.offload_to_sycl_device(dpctl.select_default_device()):
    shared_points, out = in_shared_memory(points), in_shared_memory(np.empty((args.n, args.n)))
    times = list()
    for repeat in range(args.r):
        start = time()
        distances[args.n, 1](shared_points, out, *points.shape)
        times.append(time() - start)

print("Average time of %d runs is %fs." % (args.r, np.asarray(times, dtype=np.float32).mean()))
np.testing.assert_allclose(out, np.sqrt(((points[:, None] - points[None]) ** 2).sum(axis=-1)))
