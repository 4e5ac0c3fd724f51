import numpy as np

types = [np.bool_, np.uint8, np.int8, np.int32, np.uint32, np.int64, np.uint64, np.float16, np.float32, np.complex64]
for left in types:
    print(*[(np.ones(1, left) + np.ones(1, right)).dtype.str[1:] for right in types])
for dtype in types:
    a = np.ones(1, dtype)
    print(*[r.dtype.str[1:] for r in (a + 1, a * 1.5, a + 1j, a / a, np.sqrt(a), a.sum(), a.mean(), a.cumsum(), a**2)])
