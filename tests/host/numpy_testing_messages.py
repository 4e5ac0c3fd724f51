import numpy as np

from numpy import testing

checks = [
    lambda: testing.assert_allclose([1.0, 2.0, 3.0], [1.0, 2.1, 3.0], rtol=1e-3),
    lambda: testing.assert_array_equal(np.arange(8, dtype=np.int32).reshape(2, 4), np.ones((2, 4)), err_msg="tiles"),
    lambda: testing.assert_equal(np.zeros(2), np.zeros(3)),
    lambda: testing.assert_equal(3, 4),
    lambda: testing.assert_almost_equal(1.0, 1.1, 3),
    lambda: testing.assert_allclose([np.nan], [1.0]),
]
for check in checks:
    try:
        check()
    except AssertionError as error:
        print(error)
