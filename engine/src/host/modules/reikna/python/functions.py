import warnings

import numpy as np
from reikna.cluda import dtypes, kernel


def _function(out_dtype, in_dtypes, body):
    """A module with one function, whose arguments are `a0`, `a1` and so on."""
    parameters = ", ".join(f"{dtypes.ctype(dtype)} a{number}" for number, dtype in enumerate(in_dtypes))
    head = f"WITHIN_KERNEL {dtypes.ctype(out_dtype)} "
    return kernel._Generated(lambda prefix: [head, prefix, f"({parameters}) {{ {body} }}"])


def _as_complex(name, dtype, to):
    parts = f"{name}.x, {name}.y" if dtypes.is_complex(dtype) else f"{name}, 0"
    return f"{dtypes.complex_ctr(to)}({parts})"


def _arithmetic(in_dtypes, out_dtype, symbol, with_real, with_complex):
    """Folds the arguments into `z`. The two steps are C in which `w` is the next one."""
    common = dtypes.result_type(*in_dtypes)
    out_dtype = common if out_dtype is None else np.dtype(out_dtype)
    if not dtypes.is_complex(common):
        value = f" {symbol} ".join(f"a{number}" for number in range(len(in_dtypes)))
        value = _as_complex(value, common, out_dtype) if dtypes.is_complex(out_dtype) else value
        return _function(out_dtype, in_dtypes, f"return {value};")
    pair, part = dtypes.ctype(common), dtypes.ctype(dtypes.real_for(common))
    body = f"typedef {part} Part; {pair} z = {_as_complex('a0', in_dtypes[0], common)};"
    for number, dtype in list(enumerate(in_dtypes))[1:]:
        if dtypes.is_complex(dtype):
            body += f" {{ {pair} w = {_as_complex(f'a{number}', dtype, common)}; {with_complex} }}"
        else:
            body += f" {{ Part w = a{number}; {with_real} }}"
    if dtypes.is_complex(out_dtype):
        return _function(out_dtype, in_dtypes, f"{body} return {_as_complex('z', common, out_dtype)};")
    warnings.warn(f"the imaginary part is lost when {common} becomes {out_dtype}", stacklevel=3)
    return _function(out_dtype, in_dtypes, f"{body} return z.x;")


def add(*in_dtypes, out_dtype=None):
    """A function that adds values of these types."""
    return _arithmetic(in_dtypes, out_dtype, "+", "z.x += w;", "z += w;")


def mul(*in_dtypes, out_dtype=None):
    """A function that multiplies values of these types."""
    product = "Part x = z.x * w.x - z.y * w.y; z.y = z.x * w.y + z.y * w.x; z.x = x;"
    return _arithmetic(in_dtypes, out_dtype, "*", "z *= w;", product)


def div(in_dtype1, in_dtype2, out_dtype=None):
    """A function that divides values of these types. Integers divide as in C."""
    quotient = "Part x = z.x * w.x + z.y * w.y; z.y = z.y * w.x - z.x * w.y; z.x = x; z /= w.x * w.x + w.y * w.y;"
    return _arithmetic((in_dtype1, in_dtype2), out_dtype, "/", "z /= w;", quotient)


def cast(out_dtype, in_dtype):
    """A function that converts a value of `in_dtype` to `out_dtype`."""
    if dtypes.is_complex(out_dtype):
        return _function(out_dtype, [in_dtype], f"return {_as_complex('a0', in_dtype, out_dtype)};")
    if dtypes.is_complex(in_dtype):
        raise NotImplementedError(
            f"a cast from {np.dtype(in_dtype)} to {np.dtype(out_dtype)} would lose a part: use `.x`"
        )
    return _function(out_dtype, [in_dtype], "return a0;")


def conj(dtype):
    """A function that gives the conjugate. A real number is its own."""
    return _function(dtype, [dtype], "a0.y = -a0.y; return a0;" if dtypes.is_complex(dtype) else "return a0;")


def norm(dtype):
    """A function that gives the square of the absolute value."""
    if dtypes.is_complex(dtype):
        return _function(dtypes.real_for(dtype), [dtype], "return a0.x * a0.x + a0.y * a0.y;")
    return _function(dtype, [dtype], "return a0 * a0;")


def _on_circle(dtype, radius, angle):
    return f"return {radius} * {dtypes.complex_ctr(dtype)}(cos({angle}), sin({angle}));"


def _require_real(name, dtype):
    if not dtypes.is_real(dtype):
        raise NotImplementedError(f"`{name}` takes a float type, not {np.dtype(dtype)}")


def polar_unit(dtype):
    """A function that gives `exp(1j * theta)`."""
    _require_real("polar_unit", dtype)
    return _function(dtypes.complex_for(dtype), [dtype], _on_circle(dtypes.complex_for(dtype), "1", "a0"))


def polar(dtype):
    """A function that gives `rho * exp(1j * theta)`."""
    _require_real("polar", dtype)
    return _function(dtypes.complex_for(dtype), [dtype, dtype], _on_circle(dtypes.complex_for(dtype), "a0", "a1"))


def exp(dtype):
    """A function that raises e to a real or complex power."""
    if dtypes.is_complex(dtype):
        return _function(dtype, [dtype], _on_circle(dtype, "exp(a0.x)", "a0.y"))
    _require_real("exp", dtype)
    return _function(dtype, [dtype], "return exp(a0);")


def pow(dtype, exponent_dtype=None, output_dtype=None):
    """A function that raises a value to an integer or real power."""
    exponent_dtype = dtype if exponent_dtype is None else exponent_dtype
    output_dtype = dtype if output_dtype is None else output_dtype
    if dtypes.is_complex(exponent_dtype):
        raise NotImplementedError("`pow` takes no complex exponent: give `exponent_dtype`")
    out = dtypes.ctype(output_dtype)
    if dtypes.is_complex(output_dtype):
        part = dtypes.ctype(dtypes.real_for(output_dtype))
        body = (
            f"{out} z = {_as_complex('a0', dtype, output_dtype)}; {part} power = a1, angle = atan2(z.y, z.x) * power;"
        )
        body += _on_circle(output_dtype, "pow(hypot(z.x, z.y), power)", "angle")
    elif dtypes.is_complex(dtype):
        raise ValueError("a power of a complex number needs a complex `output_dtype`")
    elif dtypes.is_real(output_dtype):
        body = f"return pow(({out})a0, ({out})a1);"
    elif dtypes.is_integer(exponent_dtype):
        body = f"""{out} result = 1, base = a0;
            for (ulong left = abs(a1); left > 0; left >>= 1, base *= base) if (left & 1) result *= base;
            return a1 >= 0 || abs(a0) == 1 ? result : 0;"""
    else:
        raise ValueError("an integer to a real power needs a real `output_dtype`")
    return _function(output_dtype, [dtype, exponent_dtype], body)
