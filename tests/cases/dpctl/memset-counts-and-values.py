"""`memset` writes one byte value, to all of an allocation or to its start, whatever the kind of USM."""
import dpctl
import dpctl.memory as dpm
import numpy as np
import pytest

queue = dpctl.SyclQueue()


def contents(memory):
    host = bytearray(memory.nbytes)
    queue.memcpy(host, memory, memory.nbytes)
    return host.hex()


for kind in (dpm.MemoryUSMShared, dpm.MemoryUSMHost, dpm.MemoryUSMDevice):
    memory, seen = kind(5, queue=queue), []
    for value, count in ((0x11, 0), (-2, 3), (0x142, 1), (7, 500), (256, 2)):
        queue.memset(memory, value, count)
        seen.append(contents(memory))
    first = queue.memset_async(memory, 0xAA)
    second = queue.memset_async(memory, 0xBB, 3, [first])
    second.wait()
    print(*seen, contents(memory), type(second) is dpctl.SyclEvent)

words = dpm.MemoryUSMShared(8, queue=queue)
queue.memset(words, 0x5C)
print(np.frombuffer(memoryview(words), np.uint32).tolist() == [0x5C5C5C5C] * 2, bytes(memoryview(words))[:2].hex())
for fill in (queue.memset, queue.memset_async):
    with pytest.raises(TypeError, match="_Memory"):
        fill(bytearray(4), 1)
with pytest.raises(TypeError):
    queue.memset_async(words, 1, 0, ["an event"])
with pytest.raises((ValueError, BufferError)):
    memoryview(dpm.MemoryUSMDevice(8, queue=queue))
