"""`as_usm_obj` copies unless told not to, and `has_usm_memory` finds the allocation under an array."""
import dpctl
import dpctl.memory
import dpctl.tensor as dpt
import numpy as np
from numba_dppy.utils import as_usm_obj, copy_from_numpy_to_usm_obj, copy_to_numpy_from_usm_obj, has_usm_memory

source = np.arange(1, 8, dtype=np.float32)
back = np.full_like(source, -1)
with dpctl.device_context(dpctl.SyclDevice()) as queue:
    copy_to_numpy_from_usm_obj(as_usm_obj(source, queue=queue), back)
    print(back)
    blank = as_usm_obj(source, queue=queue, usm_type="device", copy=False)
    copy_to_numpy_from_usm_obj(blank, back)
    print(blank.nbytes, blank.get_usm_type(), (back == source).any())
    copy_from_numpy_to_usm_obj(blank, source[::-1])
    copy_to_numpy_from_usm_obj(blank, back)
    print(back)

    tensor = dpt.usm_ndarray((7,), dtype="f4", buffer="shared")
    block = dpctl.memory.MemoryUSMShared(28)
    print(has_usm_memory(tensor)._pointer == tensor.usm_data._pointer)
    print(has_usm_memory(np.ndarray(7, dtype="f4", buffer=block))._pointer == block._pointer)
    print(as_usm_obj(tensor, queue=queue)._pointer == tensor.usm_data._pointer, has_usm_memory(source))
    try:
        copy_to_numpy_from_usm_obj(block, np.empty(3, "f4"))
    except ValueError:
        print("sizes differ")
