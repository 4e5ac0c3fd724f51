import numpy as np

from numpy import testing

a = np.array([1.0, np.nan, np.inf])
testing.assert_array_equal(a, a.copy())
testing.assert_allclose(a, a * (1 + 1e-8))
testing.assert_allclose(np.zeros(3), 1e-9, atol=1e-8)
testing.assert_equal({"a": [1, np.arange(2)]}, {"a": [1, [0, 1]]})
testing.assert_equal(np.nan, np.nan)
testing.assert_almost_equal(1.00000001, 1)
testing.assert_almost_equal(np.uint8([1, 2]), [1.001, 2], decimal=2)
testing.assert_array_less([1, 2], 3)
testing.assert_approx_equal(1234.5, 1234.6, 4)
testing.assert_raises(ValueError, np.zeros, -1)
testing.assert_array_almost_equal_nulp(np.array([1.0]), np.nextafter([1.0], 2))
print(testing.assert_array_max_ulp(np.float32([1, -1]), np.float32([1.0000001, -1])).ravel())
