import numpy as np

for values in (
    [1.0, 2.5],
    [0.1 + 0.2, 1 / 3],
    [1e-5, 1],
    [1e8, 1],
    [1, 2000.5],
    [1e100, 1e-100],
    [-0.0, np.nan, -np.inf],
):
    print(np.array(values), repr(np.array(values)))
print(
    np.float32([0.1, 1 / 3, 1e6]),
    np.float32([0.1, 1 / 3]),
    repr(np.float16([0.1, 100])),
    np.float32(1e7),
    np.float64(1e16),
)
print(np.array([1 + 0.5j, -2.25 - 1e-3j]), np.array([1e-9j]), np.array(2.0), repr(np.array(2.0)))
