import numpy as np

for source in (np.random.RandomState(3), np.random.default_rng(3)):
    items, rows = list("abcde"), np.arange(6).reshape(3, 2)
    source.shuffle(items)
    source.shuffle(rows)
    print(items, rows.tolist(), source.permutation(6), source.permutation([1.5, 2.5, 3.5]))
    print(
        source.choice(9), source.choice([10, 20, 30], 4), source.choice(20, (2, 2), replace=False), source.choice(items)
    )
    print(source.choice(3, 6, p=[0.1, 0.2, 0.7]), source.choice(4, 3, False, [0.7, 0.1, 0.1, 0.1]))
