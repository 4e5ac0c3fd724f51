"""Device arrays have shapes, views and copies, and are apart from the host array that they came from."""
import numpy as np
from numba import cuda


@cuda.jit
def double(a):
    i = cuda.grid(1)
    if i < a.size:
        a[i] *= 2


host = np.arange(12, dtype=np.int32).reshape(3, 4)
table = cuda.to_device(host)
print(table.shape, table.strides, table.dtype, table.size, table.ndim, table.nbytes, len(table), table.is_c_contiguous())
double[1, 4](table[1])
double[1, 4](table[:, 0])
print(table.copy_to_host().tolist(), host.sum())
table[2, 3] = -1
table[0] = np.array([9, 8, 7, 6])
table[1, 1:3] = 0
print(table[2, 3], table.ravel()[:8].copy_to_host(), table.reshape(2, 6).shape, table.T.copy_to_host()[3])

other = cuda.device_array_like(table)
other.copy_to_device(table)
cuda.to_device(host, to=table)
print(np.asarray(other)[0], table.copy_to_host()[0], cuda.is_cuda_array(table), cuda.is_cuda_array(host))
print([part.copy_to_host().tolist() for part in table.ravel().split(5)])
print(cuda.to_device(np.asfortranarray(host)).is_f_contiguous(), cuda.device_array(3).dtype, cuda.to_device([1.5])[0])
