"""Ask what device there is, and size a launch from its limits."""
import sys

import numba
import numpy as np
from numba import config, cuda

config.CUDA_LOW_OCCUPANCY_WARNINGS = 0
numba.config.CUDA_WARN_ON_IMPLICIT_COPY = False

print("NumPy", np.__version__, "Numba", numba.__version__)
if not cuda.is_available():
    sys.exit("no GPU")
cuda.detect()

device = cuda.get_current_device()
major, minor = device.compute_capability
name = device.name.decode() if isinstance(device.name, bytes) else device.name
print("{} (cc {}.{})".format(name, major, minor))
for attribute in ["MAX_THREADS_PER_BLOCK", "MAX_BLOCK_DIM_X", "MAX_GRID_DIM_X", "MAX_SHARED_MEMORY_PER_BLOCK", "WARP_SIZE"]:
    print(f"  {attribute:<30}{getattr(device, attribute):>12,}")
free, total = cuda.current_context().get_memory_info()
assert 0 < free <= total


@cuda.jit
def squares(out):
    for i in range(cuda.grid(1), out.size, cuda.gridsize(1)):
        out[i] = i * i


out = cuda.device_array(1000, dtype=np.int64)
with cuda.gpus[device.id]:
    squares[device.MULTIPROCESSOR_COUNT, min(device.MAX_THREADS_PER_BLOCK, 128)](out)
assert out.copy_to_host()[-1] == 999**2
cuda.close()
