"""The spelling of Reikna's forerunner: a context, and `func` in templates."""
import numpy as np
from reikna import cluda
from reikna.cluda import dtypes

ctx = cluda.ocl_api().Context.create()
for dtype in (np.int8, np.float16, np.float32, np.complex128):
    assert ctx.supports_dtype(dtype)
    module = ctx.compile("""
    KERNEL void round_trip(GLOBAL_MEM ${ctype} *dest, GLOBAL_MEM ${ctype} *a, GLOBAL_MEM ${ctype} *b)
    {
        const int i = get_global_id(0);
        ${ctype} product = ${func.mul(dtype, dtype)}(a[i], b[i]);
        dest[i] = ${func.div(dtype, dtype, out=dtype)}(product, b[i]);
    }
    """, render_kwds=dict(ctype=dtypes.ctype(dtype), dtype=dtype))
    a, b = np.arange(1, 9).astype(dtype), np.arange(8, 0, -1).astype(dtype)
    dest = ctx.allocate(8, dtype)
    module.round_trip(dest, ctx.to_device(a), ctx.to_device(b), global_size=8)
    assert np.allclose(ctx.from_device(dest), a)
