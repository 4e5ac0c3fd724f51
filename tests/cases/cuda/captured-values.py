"""Kernels capture tuples, arrays, named tuples, enumerations, class attributes and defaults."""
import enum
from collections import namedtuple

import numpy as np
from numba import cuda

Box = namedtuple("Box", "width height")
BOX, STEPS, TABLE = Box(3, 4), (10, 20), np.array([100, 200, 300], dtype=np.int16)


class Mode(enum.IntEnum):
    FAST = 5


class Settings:
    gain = 6


@cuda.jit(device=True)
def scaled(x, by=7):
    return x * by


@cuda.jit
def gather(out, pair, box):
    out[0] = BOX.width * BOX.height
    out[1] = STEPS[1] + TABLE[2]
    out[2] = Mode.FAST + Settings.gain
    out[3] = scaled(pair[0]) + pair[1] + box[1]


out = np.zeros(4, np.int64)
gather[1, 1](out, (2, 1), BOX)
print(out)
TABLE[2] = 400
gather[1, 1](out, (2, 1), BOX)
print(out)
