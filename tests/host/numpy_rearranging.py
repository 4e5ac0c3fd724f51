import numpy as np

m = np.arange(6).reshape(2, 3)
print(np.roll(m, 1), np.roll(m, -1, 1), np.roll(m, (1, 1), (0, 1)), np.flipud(m), np.fliplr(m), np.flip(m), sep="\n")
print(np.rot90(m), np.rot90(m, -1), np.tile([1, 2], 2), np.tile(m, (2, 1)), np.tile([1], (2, 2)), sep="\n")
print(np.repeat([1, 2], 2), m.repeat([2, 0, 1], axis=1), np.repeat(m, 2, 0), sep="\n")
