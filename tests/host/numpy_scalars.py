import numpy as np

x = np.float32(0.1)
print(x, repr(x), float(x), x * 3, repr(x + 1), repr(x + np.float64(1)), repr(np.int8(7) // 2), repr(np.True_))
print(f"{x:.3f} {np.int32(42):5d} {np.uint8(255):#x} {np.float64(2.5)}", "%d %.1f" % (np.int64(3), x))
print(round(np.float64(2.5)), round(np.float32(1.25), 1), abs(np.int16(-3)), divmod(np.int32(7), 2), -np.float16(1))
print([np.int64(1), np.float64(1e20), np.complex64(1 + 2j)], [10, 20, 30][np.int8(1)], list(range(np.uint8(2))))
print(isinstance(np.float64(1), float), isinstance(np.int64(1), int), isinstance(x, np.floating), {1: "a"}[np.int32(1)])
print(x.dtype, x.item(), x.astype(np.int32), np.isscalar(x), sum(np.arange(4)), max(np.array([1.5, 0.5])))
