"""Ballots and matches are int32, and the masks of lanes are uint32."""
import numpy as np
from numba import cuda


@cuda.jit
def masks(out):
    found = cuda.ballot_sync(-1, True), cuda.match_any_sync(-1, 7), cuda.match_all_sync(-1, 7)[0], cuda.activemask()
    if cuda.laneid == 0:
        out[0], out[1], out[2], out[3] = found


out = np.zeros(4, np.int64)
masks[1, 32](out)
