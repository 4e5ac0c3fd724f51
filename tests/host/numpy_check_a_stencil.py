import numpy as np

grid = np.zeros((6, 6), np.float32)
grid[0] = 100
for _ in range(20):
    grid[1:-1, 1:-1] = 0.25 * (grid[:-2, 1:-1] + grid[2:, 1:-1] + grid[1:-1, :-2] + grid[1:-1, 2:])
print(grid)
