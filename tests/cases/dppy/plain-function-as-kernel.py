"""`kernel_api.call_kernel` takes a function with no decorator."""
import numpy as np
from numba_dpex import kernel_api as kapi


def number(item, out):
    out[item.get_id(0), item.get_id(1)] = item.get_linear_id()


out = np.zeros((2, 3), np.int32)
kapi.call_kernel(number, kapi.Range(2, 3), out)
print(out.tolist())
