"""Divide a product by one of its factors, in every type from int8 to complex128."""
import numpy as np
from reikna import cluda
from reikna.cluda import dtypes, functions

SOURCE = """
KERNEL void round_trip(GLOBAL_MEM ${ctype} *dest, GLOBAL_MEM ${ctype} *a, GLOBAL_MEM ${ctype} *b)
{
    const SIZE_T i = get_global_id(0);
    ${ctype} product = ${mul}(a[i], b[i]);
    dest[i] = ${div}(product, b[i]);
}
"""

thr = cluda.ocl_api().Thread.create()
pairs = np.arange(64)
for name in "int8 uint8 int16 uint16 int32 uint32 int64 uint64 float32 float64 complex64 complex128".split():
    dtype = np.dtype(name)
    a, b = (pairs // 8 + 1).astype(dtype), (pairs % 8 + 1).astype(dtype)
    if dtypes.is_complex(dtype):
        a, b = a + 1j * b[::-1], b - 2j * a
    keywords = dict(ctype=dtypes.ctype(dtype), mul=functions.mul(dtype, dtype), div=functions.div(dtype, dtype))
    dest = thr.array(64, dtype)
    thr.compile(SOURCE, render_kwds=keywords).round_trip(dest, thr.to_device(a), thr.to_device(b), global_size=64)
    tolerance = 0 if dtypes.is_integer(dtype) else 4 * np.finfo(dtype).eps
    print(name, thr.device_params.supports_dtype(dtype), np.allclose(dest.get(), a, rtol=tolerance, atol=0))
del a, b, pairs
