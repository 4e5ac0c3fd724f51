"""Sums and extremes of expressions, along each axis and in several groups."""
import dpnp
import numpy as np


def run(xp):
    line = xp.arange(9001, dtype=xp.int32) % 1009 - 500
    cube = (xp.arange(2 * 70 * 3, dtype=xp.float32) % 17).reshape(2, 70, 3)
    return [
        (line * line).sum(),
        xp.min(line[::-1] + 1),
        xp.any(line > 600),
        xp.dot(cube[0, :, 0], cube[1, :, 2]),
        xp.sum(cube, axis=1),
        (cube - cube[0]).max(axis=0),
        cube.mean(axis=-1),
        cube.transpose(1, 0, 2).sum(),
    ]


def main():
    for found, wanted in zip(run(dpnp), run(np)):
        assert (found.dtype, found.shape) == (wanted.dtype, wanted.shape)
        np.testing.assert_allclose(dpnp.asnumpy(found), wanted, rtol=1e-6)


main()
