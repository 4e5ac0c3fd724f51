import numpy as np

for mode in ("constant", "edge", "wrap", "reflect", "symmetric"):
    print(np.pad([1, 2, 3], (4, 2), mode))
print(np.pad(np.ones((1, 2), np.uint8), ((1, 0), (1, 2)), constant_values=(7, 9)), np.pad(np.eye(2), 1, mode="edge"))
