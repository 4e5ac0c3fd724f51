"""A copy on one queue depends on a fill on another."""

import dpctl
import dpctl.memory
import numpy as np

first, second = dpctl.SyclQueue(), dpctl.SyclQueue()
source = dpctl.memory.MemoryUSMDevice(64, queue=first)
target = dpctl.memory.MemoryUSMShared(64, queue=first)
filled = first.memset_async(source, 7)
second.memcpy_async(target, source, 64, [filled]).wait()
assert (np.ndarray(64, dtype=np.uint8, buffer=target) == 7).all()
print("right")
