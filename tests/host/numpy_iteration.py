import numpy as np

a = np.arange(6).reshape(2, 3).T
print(list(np.ndindex(2, 2)), [(at, int(x)) for at, x in np.ndenumerate(a[:2])], [int(x) for x in a.flat])
a.flat[::2] = [10, 20]
a.flat[-1] = 7
print(a, a.flat[1], a.flat[1:3], len(a.flat))
print(np.vectorize(lambda x, y: x if x > y else -y)([1, 5], 3), np.apply_along_axis(np.sort, 0, a))
print(np.piecewise(np.arange(-2.0, 3), [np.arange(5) < 2], [lambda x: -x, 9]), np.apply_along_axis(sum, 1, a))
