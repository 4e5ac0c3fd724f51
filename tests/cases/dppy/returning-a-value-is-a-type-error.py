"""A kernel that returns a value raises TypeError, with a signature or without."""
import numba_dppy as dppy
import numpy as np
import pytest


def first(values):
    return values[0]


for signature in (None, "int32(int32[::1])", "void(int32[::1])"):
    with pytest.raises(TypeError):
        dppy.kernel(signature)(first)[4, dppy.DEFAULT_LOCAL_SIZE](np.zeros(4, np.int32))
    print("refused")
