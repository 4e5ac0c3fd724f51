"""Each function must leave in a kernel what it leaves on the host."""

import numpy as np
from numba import cuda


def shift_both_ways(m):
    m[0, 1:] += m[0, :-1]
    m[:-1] = m[1:]
    np.add(m[2, :1], m[2, 3:], m[2, 1:2])


def spread_a_part(m):
    m[1:] -= m[0]
    m[:, 1:] *= m[:, :1]
    m[:] = m[1]
    m[:] = m[:, 2:3]


def mean_of_timestamps(stamps, out):
    out[0] = stamps.mean()


def round_halves(x):
    for i in range(x.size):
        x[i] = round(float(x[i]), 2)


def complex_edges(z, out):
    out[0] = np.log(z[0])
    out[1] = np.log1p(z[1])
    out[2] = np.sinh(z[2])
    out[3] = np.cosh(z[2])
    out[4] = np.arctanh(z[3])
    out[5] = np.arcsinh(z[4])
    out[6] = np.arccos(z[5])
    out[7] = np.arccosh(z[5])


def compare(function, *arrays):
    copies = [array.copy(order="K") for array in arrays]
    cuda.jit(function)[1, 1](*arrays)
    function(*copies)
    np.testing.assert_allclose(arrays[-1], copies[-1], rtol=1e-5)
    return arrays[-1]


for order in "CF":
    compare(shift_both_ways, np.arange(1.0, 13).reshape(3, 4).copy(order))
    compare(spread_a_part, np.arange(1.0, 13).reshape(3, 4).copy(order))
compare(mean_of_timestamps, np.full(6, 17 * 10**17), np.zeros(1))
compare(round_halves, np.arange(5, 1000, 10) / 1000)
inf = float("inf")
z = [complex(1, float("nan")), complex(-2, -0.0), 89.2 + 0.8j, 1 + 1e-25j, complex(0, inf), complex(inf, -inf)]
edges = np.zeros(8, np.complex64)
cuda.jit(complex_edges)[1, 1](np.array(z, np.complex64), edges)
parts = edges.view(np.float32)
