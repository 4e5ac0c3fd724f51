import numpy as np

y, x = np.ogrid[-1:1:7j, -2:0.5:12j]
c = x + 1j * y
z, counts = np.zeros_like(c), np.zeros(c.shape, np.uint8)
for _ in range(20):
    alive = np.abs(z) <= 2
    z[alive] = z[alive] ** 2 + c[alive]
    counts += alive
print(counts)
