import warnings

import numpy as np

x, z = np.array([0.5, -1.5, 2.5]), np.array([3 + 4j, -2j])
print(np.isnan(x, dtype=bool), np.logical_and(x, x, dtype=bool), repr(np.abs(z, dtype=float)))
print(repr(np.add(np.uint8([1]), -1, dtype=np.int32)), np.add([3, 1], 1.7, dtype=int, casting="unsafe"))
try:
    np.add(np.arange(3), x, casting="no")
except TypeError:
    print("no cast")

top = np.uint64([2**64 - 1])
print(np.less(np.int64([2**63 - 1]), np.uint64([2**63]), out=np.zeros(1, bool)))
print(top == 2**64, top < 2**64, np.int64([-(2**63)]) > -(2**63) - 1)

v, small = np.array([3, 1, 4]), np.uint8([1, 1])
np.multiply.at(v, [0, 0], 1.5)
np.multiply.at(v, 2, 1.5)
np.add.at(small, [0, 0], -1)
np.add.at(small, [1], 300)
print(v, small)

for compute in [
    lambda: np.exp(np.float32(100)),
    lambda: np.exp(np.float32([100])),
    lambda: np.float16([60000]) * 2,
    lambda: np.int8(100) + np.int8(100),
    lambda: np.add(np.int8(100), np.int8(100)),
]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        print(compute(), [str(warning.message) for warning in caught])

flags = np.array([True, False])
print(repr(flags.conj()), np.clip(flags, False, True, out=np.zeros(2, bool)), np.round(complex(1.4, np.inf)))
