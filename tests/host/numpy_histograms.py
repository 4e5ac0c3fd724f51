import numpy as np

x = np.array([0, 1, 1, 2, 2.5, 4, 4, 9, 10])
print(np.histogram(x, 5), np.histogram(x, [0, 2, 4]), np.histogram(x, 2, (0, 4), density=True), sep="\n")
print(np.histogram(x, 2, weights=x), np.histogram(x, "auto")[0], np.histogram(np.uint8([0, 255]), 4, (0, 256)))
print(np.histogram2d(x, x[::-1], (2, 3))[0], np.histogram(np.float32([1, 2]), 2)[1].dtype)
print(
    np.bincount([0, 3, 3], minlength=5),
    np.bincount([1, 1], [0.5, 2]),
    np.digitize(x, [1, 4]),
    np.digitize(2, [3, 2], True),
)
