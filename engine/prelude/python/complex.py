"""Complex division, powers and `cmath`. Each function serves complex64 and complex128.

The forms follow Kahan's "Branch Cuts for Complex Elementary Functions": the sign of a zero picks the side of a cut.
"""

import math


def complex_divide(a, b):
    # Smith's method: scaling by the larger part keeps the squares from overflowing.
    if abs(b.real) >= abs(b.imag):
        if b.real == 0:
            return complex(a.real / abs(b.real), a.imag / abs(b.real))
        ratio = b.imag / b.real
        scale = b.real + b.imag * ratio
        return complex((a.real + a.imag * ratio) / scale, (a.imag - a.real * ratio) / scale)
    ratio = b.real / b.imag
    scale = b.real * ratio + b.imag
    return complex((a.real * ratio + a.imag) / scale, (a.imag * ratio - a.real) / scale)


def complex_power(base, exponent):
    if exponent.imag == 0 and abs(exponent.real) <= 100 and exponent.real % 1 == 0:
        result = 1 + 0j
        square = base
        for bit in range(7):
            remaining = int(abs(exponent.real)) >> bit
            if remaining == 0:
                break
            if remaining & 1:
                result *= square
            square *= square
        return result if exponent.real >= 0 else 1 / result
    if base == 0:
        return 0j if exponent.real > 0 else complex(math.nan, math.nan)
    return complex_exp(exponent * complex_log(base))


def complex_phase(z):
    return math.atan2(z.imag, z.real)


def complex_polar(z):
    return abs(z), complex_phase(z)


def complex_rect(radius, angle):
    if angle == 0:
        return complex(radius, angle * math.copysign(1, radius))
    return complex(radius * math.cos(angle), radius * math.sin(angle))


def complex_isnan(z):
    return math.isnan(z.real) or math.isnan(z.imag)


def complex_isinf(z):
    return math.isinf(z.real) or math.isinf(z.imag)


def complex_isfinite(z):
    return math.isfinite(z.real) and math.isfinite(z.imag)


def complex_sqrt(z):
    x, y = abs(z.real), abs(z.imag)
    if math.isinf(y):
        return complex(y, z.imag)
    if x == 0 and y == 0:
        return complex(x, z.imag)
    # A power of four keeps the sum below from overflowing, or from losing bits as a subnormal.
    down = 0.25 if max(x, y) > 1 else 16777216.0
    up = 2.0 if max(x, y) > 1 else 0.000244140625
    large = math.sqrt((x * down + math.hypot(x * down, y * down)) * 0.5) * up
    small = y / (2 * large)
    if z.real >= 0:
        return complex(large, math.copysign(small, z.imag))
    return complex(small, math.copysign(large, z.imag))


def complex_exp(z):
    if z.real == -math.inf and not math.isfinite(z.imag):
        return 0j
    radius = math.exp(z.real)
    if math.isinf(radius) and z.imag != 0:
        root = math.exp(z.real * 0.5)
        return complex(root * math.cos(z.imag) * root, root * math.sin(z.imag) * root)
    return complex_rect(radius, z.imag)


def complex_exp2(z):
    return complex_exp(z * 0.6931471805599453)


def complex_expm1(z):
    half = math.sin(z.imag * 0.5)
    return complex(math.expm1(z.real) * math.cos(z.imag) - 2 * half * half, math.exp(z.real) * math.sin(z.imag))


def complex_log(z):
    large, small = max(abs(z.real), abs(z.imag)), min(abs(z.real), abs(z.imag))
    if 0.7 < large < 1.25 and not complex_isnan(z):
        size = 0.5 * math.log1p((large - 1) * (large + 1) + small * small)
    elif large > 1e30:
        size = math.log(abs(z * 0.5)) + 0.6931471805599453
    else:
        size = math.log(abs(z))
    return complex(size, complex_phase(z))


def complex_log2(z):
    return complex_log(z) * 1.4426950408889634


def complex_log10(z):
    return complex_log(z) * 0.4342944819032518


def complex_log1p(z):
    if abs(z.real) < 0.5 and abs(z.imag) < 0.5:
        return complex(0.5 * math.log1p(z.real * (2 + z.real) + z.imag * z.imag), math.atan2(z.imag, 1 + z.real))
    return complex_log(complex(1 + z.real, z.imag))


def times_i(z):
    return complex(-z.imag, z.real)


def over_i(z):
    return complex(z.imag, -z.real)


def hyperbolic_parts(x, of_sinh, of_cosh):
    # Where sinh and cosh overflow, their products may not.
    if abs(x) > 80:
        root = math.exp(abs(x) * 0.5)
        return math.copysign(root, x) * of_sinh * 0.5 * root, root * of_cosh * 0.5 * root
    return math.sinh(x) * of_sinh, math.cosh(x) * of_cosh


def complex_sinh(z):
    if z.imag == 0:
        return complex(math.sinh(z.real), z.imag)
    real, imag = hyperbolic_parts(z.real, math.cos(z.imag), math.sin(z.imag))
    return complex(real, imag)


def complex_cosh(z):
    if z.imag == 0:
        return complex(math.cosh(z.real), z.imag * math.copysign(1, z.real))
    imag, real = hyperbolic_parts(z.real, math.sin(z.imag), math.cos(z.imag))
    return complex(real, imag)


def complex_tanh(z):
    if abs(z.real) > 20:
        rest = 4 * math.sin(z.imag) * math.cos(z.imag) * math.exp(-2 * abs(z.real))
        return complex(math.copysign(1, z.real), rest)
    tangent, sinh = math.tan(z.imag), math.sinh(z.real)
    secant_squared = 1 + tangent * tangent
    scale = 1 + secant_squared * sinh * sinh
    return complex(secant_squared * math.sqrt(1 + sinh * sinh) * sinh / scale, tangent / scale)


def complex_sin(z):
    return over_i(complex_sinh(times_i(z)))


def complex_cos(z):
    return complex_cosh(times_i(z))


def complex_tan(z):
    return over_i(complex_tanh(times_i(z)))


def complex_asin(z):
    if complex_isinf(z):
        return complex(math.atan2(z.real, abs(z.imag)), math.copysign(math.inf, z.imag))
    below, above = complex_sqrt(complex(1 - z.real, -z.imag)), complex_sqrt(complex(1 + z.real, z.imag))
    return complex(
        math.atan2(z.real, below.real * above.real - below.imag * above.imag),
        math.asinh(below.real * above.imag - below.imag * above.real),
    )


def complex_acos(z):
    if complex_isinf(z):
        return complex(math.atan2(abs(z.imag), z.real), -math.copysign(math.inf, z.imag))
    below, above = complex_sqrt(complex(1 - z.real, -z.imag)), complex_sqrt(complex(1 + z.real, z.imag))
    return complex(
        2 * math.atan2(below.real, above.real),
        math.asinh(above.real * below.imag - above.imag * below.real),
    )


def complex_asinh(z):
    return over_i(complex_asin(times_i(z)))


def complex_acosh(z):
    if complex_isinf(z):
        return complex(math.inf, complex_phase(z))
    below, above = complex_sqrt(complex(z.real - 1, z.imag)), complex_sqrt(complex(z.real + 1, z.imag))
    return complex(
        math.asinh(below.real * above.real + below.imag * above.imag),
        2 * math.atan2(below.imag, above.real),
    )


def complex_atanh(z):
    x, y = abs(z.real), z.imag
    if max(x, abs(y)) > 1e17:
        return complex((1 / z).real, math.copysign(math.pi / 2, y))
    if x == 1 and 0 < abs(y) < 1e-17:
        real = 0.5 * (0.6931471805599453 - math.log(abs(y)))
    else:
        real = 0.25 * math.log1p(4 * x / ((1 - x) * (1 - x) + y * y))
    return complex(math.copysign(real, z.real), 0.5 * math.atan2(2 * y, (1 - x) * (1 + x) - y * y))


def complex_atan(z):
    return over_i(complex_atanh(times_i(z)))


def complex_rint(z):
    return complex(round(z.real, 0), round(z.imag, 0))
