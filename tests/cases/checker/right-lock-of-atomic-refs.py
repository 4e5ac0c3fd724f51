"""An AtomicRef that acquires and releases makes a lock, with no fence in the text."""

import dpnp
import numba_dpex as dpex
from numba_dpex import kernel_api as kapi


@dpex.kernel
def count(item, counter, lock):
    held = kapi.AtomicRef(lock, 0, memory_order=kapi.MemoryOrder.ACQ_REL)
    while held.exchange(1) == 1:
        pass
    counter[0] += 1
    held.store(0)


counter = dpnp.zeros(1, dtype=dpnp.int32)
dpex.call_kernel(count, dpex.Range(40), counter, dpnp.zeros(1, dtype=dpnp.int32))
total = dpnp.asnumpy(counter)
