"""`dpnp.erf` keeps its operand's dtype and stays on the device."""
import dpnp

result = dpnp.erf(dpnp.asarray([-1, 0, 0.5], dtype=dpnp.float32))
print(result.dtype, result.usm_type, [round(x, 5) for x in dpnp.asnumpy(result).tolist()])
