"""Universal functions that run on the device, with a device function inside."""
import math

import numpy as np
from numba import cuda, guvectorize, vectorize


@cuda.jit(device=True)
def to_cartesian(radius, angle):
    return radius * math.cos(angle), radius * math.sin(angle)


@vectorize(['float32(float32, float32, float32, float32)'], target='cuda')
def distance(r1, a1, r2, a2):
    x1, y1 = to_cartesian(r1, a1)
    x2, y2 = to_cartesian(r2, a2)
    return ((x1 - x2)**2 + (y1 - y2)**2)**0.5


@guvectorize(['(float32[:], float32[:])'], '(i)->()', target='cuda')
def length(vector, out):
    squares = 0.0
    for value in vector:
        squares += value**2
    out[0] = math.sqrt(squares)


rng = np.random.default_rng(5)
radii = rng.uniform(0.5, 1.5, size=200).astype(np.float32)
angles = rng.uniform(-np.pi, np.pi, size=200).astype(np.float32)
d_out = cuda.device_array(shape=(200,), dtype=np.float32)
distance(cuda.to_device(radii), angles, radii, angles + np.float32(np.pi), out=d_out)
np.testing.assert_allclose(d_out.copy_to_host(), 2 * radii, rtol=1e-5)

points = np.stack([np.cos(angles), np.sin(angles)], axis=1)
print(length(points)[:4])
np.testing.assert_allclose(length(points), 1, rtol=1e-5)
