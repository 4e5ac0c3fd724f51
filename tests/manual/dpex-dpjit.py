"""dpjit on dpnp arrays: an expression and an explicit parallel loop."""
import dpnp
import numba as nb
import numpy
from numba_dpex import dpjit


@dpjit
def hypotenuse(a, b):
    return dpnp.sqrt(a * a + b * b)


@dpjit
def differences(a):
    out = dpnp.zeros_like(a)
    for i in nb.prange(a.shape[0] - 1):
        out[i] = a[i + 1] - a[i]
    return out


steps = dpnp.arange(100, dtype=dpnp.float32)
sides = hypotenuse(3 * steps, 4 * steps)
print(type(sides), sides.usm_type, sides.device)
gaps = dpnp.asnumpy(differences(sides))
print(gaps[:5])
numpy.testing.assert_allclose(gaps[:-1], 5, rtol=1e-4)
