#!/usr/bin/env python3
"""Derive the math library's constants and polynomials, and write engine/prelude/coefficients.py.

Needs mpmath. Each polynomial is the shortest whose error, weighted by its share of the final result, is under a
tolerance. Coefficients are rounded one at a time and the rest are fitted again, so later ones absorb the rounding.
"""

import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import mpmath as mp
from mpmath import mpf

mp.mp.prec = 320
OUTPUT = Path(__file__).resolve().parents[2] / "engine" / "prelude" / "coefficients.py"
SINGLE, DOUBLE = 24, 53
NODES = 96
Curve = Callable[[mpf], mpf]


@dataclass(frozen=True)
class Fit:
    """A polynomial P that follows `curve` on an interval."""

    name: str
    meaning: str
    interval: tuple[float, float]
    curve: Curve
    weight: Curve
    """The relative error of the final result for a unit error in P."""
    guard_bits: float = 2
    """How many bits past the type's precision the weighted error must lie."""
    single_interval: tuple[float, float] | None = None
    enough_bits: float = mp.inf
    """For a first guess, which needs less than the type's precision."""


def rounded(value: mpf, bits: int) -> mpf:
    with mp.workprec(bits):
        return +value


def literal(value: mpf, precision: int) -> str:
    """The shortest decimal that gives `value` back in the given precision."""
    if precision == DOUBLE:
        return repr(float(value))
    texts = (repr(float(f"{float(value):.{digits}g}")) for digits in range(1, 18))
    return next(text for text in texts if rounded(mpf(float(text)), precision) == value)


def solve(samples: list[tuple[mpf, mpf, mpf]], count: int, precision: int | None) -> list[mpf]:
    """Weighted least squares on Chebyshev nodes, which comes within a small factor of the minimax polynomial."""
    moments = [mp.fsum(w * w * x**k for x, _, w in samples) for k in range(2 * count)]
    targets = [mp.fsum(w * w * y * x**k for x, y, w in samples) for k in range(count)]
    fixed: list[mpf] = []
    while len(fixed) < count:
        free = range(len(fixed), count)
        gram = mp.matrix([[moments[i + j] for j in free] for i in free])
        right = mp.matrix([targets[i] - mp.fsum(c * moments[i + j] for j, c in enumerate(fixed)) for i in free])
        solution = mp.lu_solve(gram, right)
        if precision is None:
            return list(solution)
        fixed.append(rounded(solution[0], precision))
    return fixed


def worst_error(samples: list[tuple[mpf, mpf, mpf]], coefficients: list[mpf]) -> mpf:
    return max(abs((mp.polyval(coefficients[::-1], x) - y) * w) for x, y, w in samples)


def polynomial(fit: Fit, precision: int) -> list[mpf]:
    low, high = map(mpf, fit.single_interval if precision == SINGLE and fit.single_interval else fit.interval)
    nodes = [(low + high) / 2 + (high - low) / 2 * mp.cospi((k + mpf(0.5)) / NODES) for k in range(NODES)]
    samples = [(x, fit.curve(x), fit.weight(x)) for x in nodes]
    tolerance = mpf(2) ** -min(precision + fit.guard_bits, fit.enough_bits)
    count = next(n for n in range(1, 40) if worst_error(samples, solve(samples, n, None)) < tolerance)
    coefficients = solve(samples, count, precision)
    if precision == DOUBLE:
        # Emulated float64 evaluates polynomials in fixed point, where every partial sum must stay under 2.
        sums = (mp.polyval(coefficients[k:][::-1], x) for k in range(count) for x in (low, high))
        assert max(map(abs, sums)) < 2 and max(-low, high) <= 1, fit.name
    error_bits = float(mp.log(worst_error(samples, coefficients), 2))
    print(f"{fit.name:18} {precision} bits: {count:2} terms, error 2^{error_bits:.1f}")
    return coefficients


def odd(name: str, function: Curve, limit: float, guard_bits: float = 2) -> Fit:
    def ratio(z: mpf) -> mpf:
        return function(mp.sqrt(z)) / mp.sqrt(z)

    meaning = f"{name.lower()}(x) = x + x^3 P(x^2) for |x| <= {limit}"
    return Fit(name, meaning, (0, limit**2), lambda z: (ratio(z) - 1) / z, lambda z: z / ratio(z), guard_bits)


def relative(name: str, meaning: str, interval: tuple[float, float], curve: Curve) -> Fit:
    return Fit(name, meaning, interval, curve, lambda x: 1 / curve(x))


def erf_piece(centre: float, radius: float) -> Fit:
    name = f"ERF_FROM_{centre - radius:g}"
    return relative(name, f"erf({centre} + t) = P(t)", (-radius, radius), lambda t: mp.erf(centre + t))


def scaled_erfc(t: mpf) -> mpf:
    x = 3 * (1 + t) / (1 - t)
    return mp.erfc(x) * mp.exp(x * x) * (x + 0.5)


def atanh_tail(z: mpf) -> mpf:
    return (mp.atanh(mp.sqrt(z)) / mp.sqrt(z) - 1 - z / 3) / z**2


def stirling_tail(z: mpf) -> mpf:
    x = 1 / mp.sqrt(z)
    return x * (mp.loggamma(x) - (x - 0.5) * mp.log(x) + x - mp.log(2 * mp.pi) / 2)


FITS = [
    Fit("EXP", "exp(x) = 1 + x + x^2 P(x)", (-0.35, 0.35), lambda x: (mp.expm1(x) - x) / x**2,
        lambda x: x * x / mp.exp(x), 3),
    Fit("EXP2", "2^x = 1 + x P(x)", (-0.5, 0.5), lambda x: (2**x - 1) / x, lambda x: x / 2**x),
    Fit("EXPM1", "expm1(x) = x + x^2 P(x)", (-1, 1), lambda x: (mp.expm1(x) - x) / x**2, lambda x: x * x / mp.expm1(x)),
    Fit("LOG", "log(1 + x) = x + x^2 P(x)", (-0.293, 0.4143), lambda x: (mp.log1p(x) - x) / x**2,
        lambda x: x * x / mp.log1p(x), 0.5),
    Fit("ATANH", "atanh(x) = x + x^3 / 3 + x^5 P(x^2)", (0, 0.0295), atanh_tail, lambda z: z * z, 12),
    odd("SIN", mp.sin, 0.79),
    Fit("COS", "cos(x) = 1 + x^2 P(x^2)", (0, 0.79**2), lambda z: (mp.cos(mp.sqrt(z)) - 1) / z,
        lambda z: z / mp.cos(mp.sqrt(z))),
    odd("TAN", mp.tan, 0.79),
    odd("ASIN", mp.asin, 0.5),
    odd("ATAN", mp.atan, 1),
    odd("SINH", mp.sinh, 1),
    odd("TANH", mp.tanh, 0.625),
    relative("ERF_FROM_0", "erf(x) = x P(x^2)", (0, 1), lambda z: mp.erf(mp.sqrt(z)) / mp.sqrt(z)),
    erf_piece(1.5, 0.5),
    erf_piece(3, 1),
    erf_piece(5, 1),
    Fit("ERFC", "erfc(x) = exp(-x^2) P((x - 3) / (x + 3)) / (x + 1/2)", (-0.715, 0.803), scaled_erfc,
        lambda t: 1 / scaled_erfc(t), single_interval=(-0.715, 0.545)),
    Fit("RECIPROCAL_GAMMA", "1 / gamma(1 + t) = 1 + t P(t)", (-0.5, 0.5), lambda t: (mp.rgamma(1 + t) - 1) / t,
        lambda t: t * mp.gamma(1 + t)),
    relative("LGAMMA_NEAR_1", "lgamma(1 + t) = t P(t)", (-0.5, 0.5), lambda t: mp.loggamma(1 + t) / t),
    relative("LGAMMA_NEAR_2", "lgamma(2 + t) = t P(t)", (-0.5, 0.5), lambda t: mp.loggamma(2 + t) / t),
    Fit("STIRLING", "lgamma(x) = (x - 1/2) log(x) - x + log(2 pi) / 2 + P(1 / x^2) / x", (0, 1 / 64), stirling_tail,
        mp.sqrt),
    Fit("CBRT", "cbrt(x) = P(x), roughly", (0.5, 1), mp.cbrt, lambda x: 1 / mp.cbrt(x), enough_bits=16),
]  # fmt: skip


def pieces(value: mpf, widths: list[int]) -> list[mpf]:
    """Numbers of the given widths in bits whose sum is `value`, largest first."""
    parts: list[mpf] = []
    for width in widths:
        parts.append(rounded(value - mp.fsum(parts), width))
    return parts


def two_over_pi(width: int, count: int) -> list[str]:
    with mp.workprec(width * count + 64):
        bits = int(mp.floor(2 / mp.pi * mpf(2) ** (width * (count - 1))))
    return [f"0x{bits >> (width * k) & ((1 << width) - 1):0{width // 4}X}" for k in reversed(range(count))]


def definition(name: str, comment: str, single: list[str], double: list[str]) -> str:
    def row(items: list[str]) -> str:
        text = "(" + ", ".join(items) + ("," if len(items) == 1 else "") + "),"
        return textwrap.fill(text, 120, initial_indent=" " * 4, subsequent_indent=" " * 5)

    return f"# {comment}\n{name} = by_width(\n{row(single)}\n{row(double)}\n)\n"


def floats(name: str, comment: str, single: list[mpf], double: list[mpf]) -> str:
    return definition(name, comment, [literal(c, SINGLE) for c in single], [literal(c, DOUBLE) for c in double])


def definitions() -> Iterator[str]:
    plain = {"LN2": mp.ln2, "LOG2_E": 1 / mp.ln2, "PI": mp.pi, "LOG_PI": mp.log(mp.pi)}
    plain |= {"SQRT_HALF": mp.sqrt(0.5), "CBRT_2": mp.cbrt(2), "CBRT_4": mp.cbrt(4)}
    yield "".join(f"{name} = {float(value)!r}\n" for name, value in plain.items())
    splits = [
        ("LN2_PARTS", "The first part times an exponent is exact.", mp.ln2, [15], [41]),
        ("LN10_PARTS", "The first part has half the precision.", mp.ln10, [12], [26]),
        ("LOG10_E_PARTS", "The first part has half the precision.", 1 / mp.ln10, [12], [26]),
        ("LOG2_E_PARTS", "The nearest float, and the rest.", 1 / mp.ln2, [SINGLE], [DOUBLE]),
        ("HALF_PI_PARTS", "The nearest float, and the rest.", mp.pi / 2, [SINGLE], [DOUBLE]),
        ("LOG_ROOT_TAU_PARTS", "log(2 pi) / 2, with a short first part.", mp.log(2 * mp.pi) / 2, [6], [6]),
        ("QUARTER_TURN_PARTS", "pi / 2. All but the last part are exact times 2^12, or 2^20.", mp.pi / 2,
         [12] * 3, [33] * 3),
    ]  # fmt: skip
    for name, comment, value, single, double in splits:
        yield floats(name, comment, pieces(value, [*single, SINGLE]), pieces(value, [*double, DOUBLE]))
    quarter = [int(mp.nint(mp.pi / 4 * 2**width)) for width in (32, 64)]
    yield f"# pi / 4 as a fraction of a whole word.\nQUARTER_PI_BITS = by_width(0x{quarter[0]:X}, 0x{quarter[1]:X})\n"
    comment = "The binary digits of 2 / pi; the point follows the first word."
    yield definition("TWO_OVER_PI_BITS", comment, two_over_pi(32, 8), two_over_pi(64, 20))
    for fit in FITS:
        yield floats(fit.name, fit.meaning, polynomial(fit, SINGLE), polynomial(fit, DOUBLE))


def main() -> None:
    header = (
        '"""Constants, and polynomials with the lowest power first. Written by scripts/numbers/coefficients.py."""\n'
    )
    OUTPUT.write_text("\n".join([header, "from strict import by_width\n", "# fmt: off", *definitions()]))


if __name__ == "__main__":
    main()
