import numpy as np

a = np.arange(4, dtype=np.int32)
view = memoryview(a)
view[1] = 50
print(a, view.nbytes, view.tolist(), bytes(a[:1]), np.asarray(view).dtype)
raw = bytearray(8)
over = np.ndarray((2,), np.uint16, buffer=raw, offset=2)
over[:] = [1, 258]
print(raw, np.frombuffer(raw, np.uint8, 2, 4), np.frombuffer(b"ab", np.uint8).flags.writeable)
