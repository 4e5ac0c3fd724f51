import numpy as np

rng = np.random.default_rng(7)
print(rng.random(3), rng.random(), rng.random(3, dtype=np.float32), rng.standard_normal(3), rng.normal(1, 2, (1, 2)))
print(rng.integers(10), rng.integers(-5, 5, 6), rng.integers(1, 6, 4, endpoint=True), rng.integers(0, 256, 5, np.uint8))
print(rng.uniform(2, 3, 2), rng.standard_normal(2, np.float32), rng.integers(2**63, size=2, dtype=np.uint64))
print(np.random.Generator(np.random.PCG64(2**70)).random(), round(rng.standard_normal(20_000).sum(), 8), rng.random())
