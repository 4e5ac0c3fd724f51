"""Named tuples are passed, captured, made, returned, unpacked and carried round a loop."""
from collections import namedtuple
from typing import NamedTuple

import numpy as np
from numba import cuda

Scene = namedtuple("Scene", "heights wind")


class Vector(NamedTuple):
    x: float
    y: float = 0.5


GRAVITY = Vector(0.0, -1.0)


@cuda.jit(device=True)
def add(a, b):
    return Vector(y=a.y + b.y, x=a.x + b[0])


@cuda.jit
def fall(scene, out):
    i = cuda.grid(1)
    place = Vector(scene.heights[i])
    for _ in range(i):
        place = add(add(place, scene.wind), GRAVITY)
    _, down = GRAVITY
    out[i, 0], out[i, 1] = place
    out[i, 2] = down * len(place)


out = np.zeros((3, 3))
fall[1, 3](Scene(np.array([10.0, 20.0, 30.0]), Vector(2.0, 0.25)), out)
print(out.tolist())
