import numpy as np

a = np.array([1, 2, 3])
print(a == 2, a != [1, 0, 3], a < 2.5, 2 >= a, 2 in a, np.array([255], np.uint8) == -1, (a > 0).all(), np.any(a > 3))
print(np.isclose([1, 1e10, np.inf, np.nan], [1 + 1e-6, 1.0001e10, np.inf, np.nan]), np.isclose(1, 1.05, rtol=0.1))
print(np.allclose([np.nan], [np.nan], equal_nan=True), np.allclose(a, a + 0.01, atol=0.1), np.allclose(a, 1))
print(np.array_equal(a, [1, 2, 3]), np.array_equal(a, [[1, 2, 3]]), np.array_equiv(a, [a, a]))
print(np.isclose(np.uint8([1]), np.uint8([2]), atol=1), np.allclose([True], [True]))
