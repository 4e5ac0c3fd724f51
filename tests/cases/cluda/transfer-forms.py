"""Copy to, within and from the device in every form, and use views of an array there."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
host = np.arange(12, dtype=np.int32).reshape(3, 4)
first = thr.to_device(host)
second = thr.array(host.shape, host.dtype)
print(thr.to_device(-host, dest=second), thr.copy_array(first, dest=second, src_offset=1, dst_offset=6, size=3))
spliced = second.get()

late = thr.from_device(thr.copy_array(first), async_=True)
filled = np.zeros_like(host)
print(thr.from_device(second, dest=filled, async_=True))
thr.synchronize()

columns = thr.to_device(host.T)
print(columns.shape, columns.strides, first[1].offset, first.size, first.nbytes, first.ndim, len(first), first.dtype)
turned, row = columns.get(), first[1].get()
second.fill(7)
second[2] = first[0]
summed = (second + first * 2).reshape(2, 6).astype(np.float32).get()
print(first)
