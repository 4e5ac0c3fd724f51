"""Every way to configure a launch."""
import numpy as np
from numba import cuda


@cuda.jit
def double(a):
    i = cuda.grid(1)
    if i < a.size:
        a[i] *= 2


a = cuda.to_device(np.ones(70, np.int32))
stream = cuda.stream()
double[3, 32](a)
double[(3,), [32, 1, 1]](a)
double[np.int32(3), np.int64(32), 0](a)
double[3, 32, stream, 0](a)
stream.synchronize()
double.configure(3, 32)(a)
double.forall(70)(a)
double.forall(70, tpb=16)(a)
double.forall(0)(a)
double.specialize(a)[3, 32](a)
configured = double[3, 32]
configured(a)
configured(a)
print(set(a.copy_to_host().tolist()), double.py_func.__name__, len(double.signatures))
