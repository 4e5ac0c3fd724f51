import numpy as np

for call in (lambda: np.max(3, 5), lambda: np.min(7, 2), lambda: np.max(0.5, 2.5), lambda: np.sum(3, 0)):
    try:
        print(call())
    except (ValueError, TypeError) as error:
        print(type(error).__name__, error)

print(np.arange(0, 1, np.float32(0.01)).size, np.arange(0, np.float32(0.3), 0.1).size)
print(np.arange(np.float32(0.1), 1, 0.1).tolist())
print(np.mgrid[-2:1:0.1, 0:1][0][18:22, 0].tolist(), np.ogrid[0:1:0.3, 0:2][0].tolist())

one = np.uint32(1)
print(np.hanning(one * 5), np.eye(2, k=one), np.diag([1], one), np.triu(np.ones((2, 2)), one - 1))

rng = np.random.default_rng(1)
print(rng.integers(0, 2**64, 2, np.uint64))
print(rng.random(out=np.empty((2, 3), order="F")))


@np.errstate(divide="raise")
def inverse(x):
    return 1 / x


try:
    inverse(np.zeros(1))
except FloatingPointError:
    print(inverse.__name__, "raised", np.geterr()["divide"])
