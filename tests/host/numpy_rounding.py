import numpy as np

x = np.array([-2.5, -0.5, 0.5, 1.5, 2.567])
print(np.round(x), np.round(x, 2), np.floor(x), np.ceil(x), np.trunc(x), np.rint(x), x.round(1))
print(np.round([1234, 1250, 1350], -2), np.round(3.14159, 3), np.round(np.float32(2.675), 2), np.round(1.26 + 2.51j, 1))
print(np.clip(x, -1, 1), x.clip(min=0), np.clip([1, 5, 9], [2, 2, 2], None), np.arange(3, dtype="u1").clip(-5, 999))
print(np.clip(x, 0, 2, out=x) is x, x)
