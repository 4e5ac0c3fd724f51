import numpy as np

print(
    np.array([1.9, -1.9, 300.5]).astype(np.int32), np.array([300, -1]).astype(np.uint8), np.array([0, 2]).astype(bool)
)
print(np.array([0.1, 1e-8, 65504.0]).astype(np.float16), np.array([2**24 + 1]).astype(np.float32))
print(np.array([1.0], np.float32).view(np.uint32), np.arange(2, dtype=np.int32).view(np.uint8))
a = np.arange(3.0)
print(a.astype(float, copy=False) is a, np.asarray(a) is a, np.array(a) is a, np.ascontiguousarray(a[::2]).strides)
print(np.frombuffer(b"\x01\x00\x02\x00", np.int16), np.array(["1.5", "2"], dtype=float))
