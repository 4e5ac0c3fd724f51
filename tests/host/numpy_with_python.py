import numpy as np

import copy
import math

a = np.array([3.0, 1.0, 2.0])
b = copy.deepcopy(a)
b[0] = 0
print(a, list(zip(a, range(2))), dict(enumerate(a.tolist())), min(a), any(a > 2), math.sqrt(a[0]), math.ceil(a[0] / 2))
print([1, 2, 3] + a, (1, 2, 3) * a, [0] * np.int64(2), int(a[0]), "ab" * np.int32(2), a is not None, str(a[1]))
print(math.isclose(a.sum(), 6), "{:.2e}".format(a.mean()), sum([a, a]), tuple(np.array(a.shape) * 2), abs(-a))
