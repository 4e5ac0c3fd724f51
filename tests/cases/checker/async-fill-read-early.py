"""The host reads shared memory that an unfinished fill writes."""

import dpctl
import dpctl.memory
import numpy as np

queue = dpctl.SyclQueue()
memory = dpctl.memory.MemoryUSMShared(64, queue=queue)
view = np.ndarray(64, dtype=np.uint8, buffer=memory)
filled = queue.memset_async(memory, 7)
first = view[0]
