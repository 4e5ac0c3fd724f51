import numpy as np

a = np.arange(6.0)
b = a
a += 1
a[1:] += a[:-1]
a[::2] *= -1
print(b, np.add(a, 1, out=a) is b, np.multiply(a, 0, out=a, where=a < 0), np.add([1], [2], dtype=np.float32).dtype)
n = np.arange(3)
try:
    n += 0.5
except TypeError as error:
    print(error)
np.add(n, 0.75, out=n, casting="unsafe")
np.copyto(a, 9, where=a > 5)
a[:2].fill(3)
print(n, a)
