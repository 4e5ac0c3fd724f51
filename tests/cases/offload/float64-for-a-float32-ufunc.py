"""A ufunc never narrows its arguments."""
import numpy as np
from numba import vectorize


@vectorize(["float32(float32)"], target="cuda")
def halve(x):
    return x / 2


halve(np.ones(4))
