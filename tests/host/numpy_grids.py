import numpy as np

x, y = np.meshgrid([1, 2, 3], [10, 20])
print(x + y, np.meshgrid([1, 2, 3], [10, 20], indexing="ij")[0].shape)
print([g.shape for g in np.meshgrid(range(2), range(3), range(4), sparse=True)], np.indices((2, 2)))
print(np.mgrid[0:2, 0:1:3j], np.ogrid[:2, :3], np.mgrid[1:7:2])
print(np.r_[1:4, 0, [7, 8]], np.c_[[1, 2], [3, 4]], np.arange(9)[np.s_[2::3]])
