"""Apply each of `functions` to mixes of integer, real and complex arguments."""
import numpy as np
from reikna import cluda
from reikna.cluda import functions

thr = cluda.ocl_api().Thread.create()
i, f, d, c, z = np.int32(-3), np.float32(1.25), np.float64(0.7), np.complex64(2 - 1j), np.complex128(0.5 + 3j)
I, F, D, C, Z = (value.dtype for value in (i, f, d, c, z))
calls = [
    (functions.add(F, C), f, c), (functions.add(C, I, Z), c, i, z), (functions.mul(I, F), i, f),
    (functions.mul(D, C), d, c), (functions.mul(C, Z, F), c, z, f), (functions.mul(F, F, out_dtype=C), f, f),
    (functions.div(I, F), i, f), (functions.div(F, C), f, c), (functions.div(Z, D), z, d), (functions.div(C, Z), c, z),
    (functions.cast(C, I), i), (functions.cast(C, D), d), (functions.cast(I, F), f), (functions.conj(Z), z),
    (functions.norm(C), c), (functions.norm(I), i), (functions.exp(C), c), (functions.exp(F), f),
    (functions.polar(F), f, f), (functions.polar_unit(F), f), (functions.pow(I, I), i, -i),
    (functions.pow(F, I), f, i), (functions.pow(C, I), c, i), (functions.pow(C, F), c, f),
]
is_complex = [1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 1, 1, 0, 1, 0, 0, 1, 0, 1, 1, 0, 0, 1, 1]
program = thr.compile("""
KERNEL void apply(GLOBAL_MEM double *out)
{
%for k, (function, *arguments) in enumerate(calls):
    <% call = f"{function}({', '.join(dtypes.c_constant(each) for each in arguments)})" %>
    out[${2 * k}] = ${call}${".x" if is_complex[k] else ""};
    out[${2 * k + 1}] = ${call + ".y" if is_complex[k] else 0};
%endfor
}
""", render_kwds=dict(calls=calls, is_complex=is_complex))
out_dev = thr.array((len(calls), 2), np.float64)
program.apply(out_dev, global_size=1)
out = out_dev.get()
