import numpy as np

for name in ["float32", "i8", "<u2", "?", "complex64", "d", int, float, bool, np.intc, np.half]:
    d = np.dtype(name)
    print(repr(d), d.name, d.kind, d.itemsize, d.str, d.type.__name__)
print(np.dtype("f4") == np.float32, np.dtype(int) != "int64", np.zeros(1).dtype in (np.float32, np.float64))
print(np.issubdtype(np.int8, np.integer), np.issubdtype("f4", np.floating), np.issubdtype(float, np.float32))
print(np.can_cast(np.int32, np.float32), np.can_cast("f8", "f4", "same_kind"), np.isdtype(np.dtype("u1"), "integral"))
print({np.dtype("f4"): "single"}[np.zeros(1, "f4").dtype], np.float32)
