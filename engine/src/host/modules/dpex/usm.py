import dpctl
import dpctl.memory
import numpy as np
from numba_dpex.utils import has_usm_memory

_ALLOCATORS = {
    "shared": dpctl.memory.MemoryUSMShared,
    "device": dpctl.memory.MemoryUSMDevice,
    "host": dpctl.memory.MemoryUSMHost,
}


def _memory_for(usm_backed: object, array: object) -> object:
    memory = has_usm_memory(usm_backed)
    if memory is None:
        raise TypeError(f"a {type(usm_backed).__name__} is not in USM")
    if not isinstance(array, np.ndarray):
        raise TypeError(f"expected a NumPy array, not {type(array).__name__}")
    if memory.nbytes != array.nbytes:
        raise ValueError(f"the USM has {memory.nbytes} bytes, but the array has {array.nbytes}")
    return memory


def copy_from_numpy_to_usm_obj(usm_backed: object, obj: np.ndarray) -> None:
    """Copies a NumPy array into USM of the same size."""
    _memory_for(usm_backed, obj).copy_from_host(np.ascontiguousarray(obj))


def copy_to_numpy_from_usm_obj(usm_backed: object, obj: np.ndarray) -> None:
    """Copies USM into a NumPy array of the same size."""
    obj[...] = _memory_for(usm_backed, obj).copy_to_host().view(obj.dtype).reshape(obj.shape)


def as_usm_obj(obj: object, queue: object = None, usm_type: str = "shared", copy: bool = True) -> object:
    """The USM that `obj` lives in, or else new USM of its size, which holds a copy unless `copy` is false."""
    memory = has_usm_memory(obj)
    if memory is not None:
        return memory
    if not isinstance(obj, np.ndarray):
        raise TypeError(f"expected a NumPy array, not {type(obj).__name__}")
    if usm_type not in _ALLOCATORS:
        raise ValueError(f"usm_type is 'shared', 'device' or 'host', not {usm_type!r}")
    memory = _ALLOCATORS[usm_type](obj.nbytes, queue=queue)
    if copy:
        copy_from_numpy_to_usm_obj(memory, obj)
    return memory
