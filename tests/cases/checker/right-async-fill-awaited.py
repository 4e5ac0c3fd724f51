"""The host waits for a fill before it reads the memory."""

import dpctl
import dpctl.memory
import numpy as np

queue = dpctl.SyclQueue()
memory = dpctl.memory.MemoryUSMShared(64, queue=queue)
view = np.ndarray(64, dtype=np.uint8, buffer=memory)
filled = queue.memset_async(memory, 7)
filled.wait()
first = view[0]
assert first == 7
print("right")
