import numpy as np

nan, inf = np.nan, np.inf
v, x, flags = np.array([3, 1, 4]), np.array([0.5, -1.5]), np.array([True, False, True])
print(np.array(["", "0", None], bool), np.bool_("False"), np.dtype(float) == None, np.iinfo(1).bits, np.finfo(1.0).bits)
print(np.arange(0, 1, inf), np.arange(0, -1, inf), np.arange(1, 1), np.c_[np.ones((2, 3, 4)), np.ones((2, 3, 4))].shape)
print(np.logspace(0, 2, 3, base=[2, 3]).tolist(), repr(np.geomspace(np.float32(1), np.float32(8), 4)))

print(np.stack([x, x], dtype=int, casting="unsafe").tolist(), np.hstack([x, x], dtype=int, casting="unsafe"))
print(np.concatenate([np.int64([2**62 + 1]), np.uint64([1])], out=np.zeros(2, int)))
try:
    np.vstack([x, x], dtype=np.float32, casting="safe")
except TypeError as error:
    print(error)

print(np.diff(v, 0, prepend=1), repr(np.unwrap([0, 3, 7, 1], period=4)), np.unwrap(np.float32([0, 7])).dtype)
print([float(np.interp(0.5, [0, 1], ends)) for ends in ([inf, inf], [inf, 1], [1, inf])])
print(repr(np.choose([0, 1], [np.float32([1, 2]), 0.5])), np.take(v, np.uint8([7]), mode="wrap"))
print(np.unpackbits(np.uint8([5]), count=10), repr(np.pad(np.array(1), 1)))
print(np.unique(np.zeros((0, 3)), axis=0).shape, np.unique([nan, nan], axis=0), np.setxor1d([nan, 1], [nan, 2]))
print(repr(np.vecdot(flags, flags)), np.correlate(flags, flags), repr(np.inner(np.float32([1]), 2.0)))
print(np.cross([1, 2], [3, 4, 5]), np.fft.fft2(np.ones((2, 2)), s=(-1, 3)).shape)

print(repr(np.vectorize(lambda a: a * 2)(np.float32([1, 2]))), np.vectorize(otypes=[float])(abs)(v))
print(np.vectorize(lambda: 1)(), np.vectorize(lambda a: (a, a), otypes=[int, float])([]))
print(np.piecewise(x, [x > 9, x < 9], [lambda a: a.max(), 1]))

for pair in [(0.0, -0.0), (complex(nan, 0), complex(nan, 0))]:
    try:
        print(np.testing.assert_equal(*pair))
    except AssertionError:
        print("differ")
