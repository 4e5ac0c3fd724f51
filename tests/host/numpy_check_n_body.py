import numpy as np

np.random.seed(2)
positions = np.random.randn(5, 3)
offsets = positions[None] - positions[:, None]
distances = np.sqrt((offsets**2).sum(-1) + 0.01)
print((offsets / distances[..., np.newaxis] ** 3).sum(axis=1))
