"""Offloaded operators give NumPy's dtypes, and wrap as NumPy does."""
import dpnp
import numpy as np


def mix(xp, a, b):
    return [a + b, a * 3 - b, a // (b | 1), a / 4, -a, a >= b, (a << 3) % 7, xp.maximum(a, b) ** 2, xp.clip(a, 2, 90)]


def main():
    for first, second in [(np.uint8, np.uint8), (np.int8, np.uint16), (np.int32, np.int64)]:
        a, b = np.arange(-3, 240, 37).astype(first), np.arange(120, -20, -21).astype(second)
        for found, wanted in zip(mix(dpnp, dpnp.asarray(a), dpnp.asarray(b)), mix(np, a, b)):
            assert found.dtype == wanted.dtype
            np.testing.assert_array_equal(dpnp.asnumpy(found), wanted)


main()
