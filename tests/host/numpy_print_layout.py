import numpy as np

print(np.arange(40), repr(np.arange(30) / 7), np.arange(12).reshape(2, 2, 3) - 5, sep="\n")
print(
    repr(np.arange(4, dtype=np.int32).reshape(2, 2)),
    repr(np.array([True, False])),
    repr(np.zeros((0, 2))),
    np.array([]),
)
print(repr(np.arange(20, dtype=np.float32)), [np.arange(2), {"a": np.ones(1)}], f"{np.arange(3)}")
