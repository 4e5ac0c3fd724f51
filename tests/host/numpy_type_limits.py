import numpy as np

for dtype in (np.int8, np.uint16, np.int32, np.uint64):
    print(repr(np.iinfo(dtype)), np.iinfo(dtype).bits)
for dtype in (np.float16, np.float32, float, np.complex64):
    f = np.finfo(dtype)
    print(f.eps, f.max, f.min, f.tiny, f.smallest_subnormal, f.precision, f.resolution, f.nmant, f.maxexp, f.dtype)
print(np.binary_repr(5), np.binary_repr(-3, 8), np.spacing(np.float32(1)), np.nextafter(1.0, 2))
