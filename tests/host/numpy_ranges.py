import numpy as np

print(np.arange(5), np.arange(2, 9, 3), np.arange(3, 0, -1), np.arange(0, 1, 0.25), np.arange(0))
print(np.arange(4, dtype=np.float32) / 3, np.arange(0.1, 0.4, 0.1), np.arange(3, dtype="u1").dtype)
print(np.linspace(0, 1, 5), np.linspace(0, 1, 4, endpoint=False), np.linspace(2, 3, 1), np.linspace(0, 1, 0))
print(np.linspace(-1, 2, 4, retstep=True), np.linspace(-3, 3, 5, dtype=int), np.linspace(0, 1, 7, dtype=np.float32))
print(np.linspace([0, 10], [1, 20], 3, axis=1), np.linspace(0, 1j, 3))
print(np.logspace(0, 3, 4), np.logspace(0, 4, 5, base=2, dtype=int), np.geomspace(1, 256, 5))
