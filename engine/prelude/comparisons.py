"""Float comparisons that are right for NaN, which a driver may assume never occurs."""

from encoding import INFINITY, magnitude, unless
from strict import F, bits, inline


@inline
def ordered(a: F, b: F) -> bool:
    return magnitude(a) <= INFINITY and magnitude(b) <= INFINITY


def equal(a: F, b: F) -> bool:
    return a == b and ordered(a, b)


def less(a: F, b: F) -> bool:
    return a < b and ordered(a, b)


def less_equal(a: F, b: F) -> bool:
    return a <= b and ordered(a, b)


def minimum(a: F, b: F) -> F:
    """Chooses between bits, or a driver would turn it into its own `min`, which skips NaN."""
    return unless(a, less(b, a), bits(b))


def maximum(a: F, b: F) -> F:
    return unless(a, less(a, b), bits(b))
