from datetime import datetime

import numpy as np
import pylab
from numba import cuda, njit
from tqdm.auto import trange


@cuda.jit
def relax(old, new):
    j, i = cuda.grid(2)
    if 0 < i < old.shape[0] - 1 and 0 < j < old.shape[1] - 1:
        new[i, j] = 0.25 * (old[i + 1, j] + old[i - 1, j] + old[i, j + 1] + old[i, j - 1])


@njit
def relax_on_cpu(plate, steps):
    for _ in range(steps):
        plate[1:-1, 1:-1] = 0.25 * (plate[2:, 1:-1] + plate[:-2, 1:-1] + plate[1:-1, 2:] + plate[1:-1, :-2])
    return plate


gpu = cuda.get_current_device()
print(gpu.name.decode(), gpu.MAX_THREADS_PER_MULTIPROCESSOR, gpu.CAN_MAP_HOST_MEMORY)
plate = np.zeros((12, 20), np.float32)
plate[0] = 100
old, new = cuda.to_device(plate), cuda.to_device(plate)
start = datetime.now()
for _ in trange(20, desc="steps"):
    relax[(3, 2), (8, 8)](old, new)
    old, new = new, old
result = old.copy_to_host()
print("GPU time:", datetime.now() - start)
cuda.current_context().deallocations.clear()
np.testing.assert_allclose(result, relax_on_cpu(plate, 20), rtol=1e-5)
pylab.contourf(result, 10, cmap="hot")
pylab.colorbar()
pylab.close()
