"""What shares memory, and where a result goes."""
import copy

import dpnp
import numpy as np
from dpctl.memory import MemoryUSMShared

m = dpnp.ones(3, dtype=int)
m.flat[1] = 0
print(m)

z = dpnp.asarray([1 + 2j, 3j], dtype=dpnp.complex64)
real, imaginary = dpnp.real(z), dpnp.imag(z)
z *= z
print(real, imaginary)

memory = MemoryUSMShared(2)
memory.memset(1)
copy.copy(memory).memset(2)
copy.deepcopy(memory).memset(3)
print(list(memory.tobytes()))

on_host = dpnp.ones(2, usm_type="host")
print(dpnp.array([[on_host[0], on_host[1]], [on_host[1], on_host[0]]]).usm_type)
print((on_host @ dpnp.eye(2)).usm_type)
try:
    on_host @ np.eye(2)
except TypeError:
    print("refused")
