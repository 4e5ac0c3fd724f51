"""A result holds the values that its operands had when it was made, whatever is done to them next."""
import dpnp
import numpy as np


def run(xp):
    a = xp.arange(12, dtype=xp.float32)
    before = a * 2 + 1
    kept = before * before
    a += before
    a[1:] = a[:-1] + a[1:]
    a[::3] = 0
    chained = a
    for step in range(4):
        chained = chained * 0.5 + step
    xp.subtract(a, a[::-1], out=a)
    grid = (a + kept).reshape(3, 4)
    grid[1:, 1:-1] -= grid[:-1, 2:] / grid.size
    return a, before, kept, chained, grid.T + 1


def main():
    for found, wanted in zip(run(dpnp), run(np)):
        np.testing.assert_allclose(dpnp.asnumpy(found), wanted, rtol=1e-6)


main()
