"""A copy on one queue reads what a fill on another writes."""

import dpctl
import dpctl.memory
import numpy as np

first, second = dpctl.SyclQueue(), dpctl.SyclQueue()
source = dpctl.memory.MemoryUSMDevice(64, queue=first)
target = dpctl.memory.MemoryUSMShared(64, queue=first)
filled = first.memset_async(source, 7)
second.memcpy_async(target, source, 64).wait()
