import numpy as np

np.random.seed(1)
x = np.random.random(10_001)
single = x.astype(np.float32)
print(
    repr(x.sum()), repr(single.sum()), repr(single.mean()), repr(single.std()), repr(x.var()), repr(single.cumsum()[-1])
)
print(single[:10_000].reshape(100, 100).sum(0)[:3], single[:10_000].reshape(100, 100).sum(1)[:3], x[::3].sum())
