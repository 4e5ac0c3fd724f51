import numpy as np

print(np.arange(2000), repr(np.arange(2000, dtype=np.uint16)), np.arange(10_000.0).reshape(100, 100), sep="\n")
print(
    repr(np.zeros((2, 501), bool)),
    np.ones((11, 10, 10), int)[:, :, :].shape,
    np.arange(1400).reshape(7, 2, 100),
    sep="\n",
)
