import numpy as np

from numpy import testing

checks = {
    "infinity": lambda: testing.assert_allclose([np.inf], [-np.inf]),
    "nan": lambda: testing.assert_allclose([np.nan], [np.nan], equal_nan=False),
    "unsigned": lambda: testing.assert_array_almost_equal(np.uint8([1]), np.uint8([2])),
    "strict": lambda: testing.assert_array_equal(np.int32([1]), np.int64([1]), strict=True),
    "nested": lambda: testing.assert_equal([1, [2, 3]], [1, [2, 4]]),
    "less": lambda: testing.assert_array_less([1, 3], 3),
    "scalar": lambda: testing.assert_allclose(np.float32(1), 1.001),
    "shape": lambda: testing.assert_allclose(np.ones((2, 1)), np.ones(2)),
    "flags": lambda: testing.assert_array_equal([True], [False]),
}
for name, check in checks.items():
    try:
        check()
        print(name, "passed")
    except AssertionError:
        print(name, "failed")
