import numpy as np

board = np.zeros((5, 5), np.uint8)
board[[0, 1, 2, 2, 2], [1, 2, 0, 1, 2]] = 1
for _ in range(4):
    near = sum(np.roll(board, (i, j), (0, 1)) for i in (-1, 0, 1) for j in (-1, 0, 1)) - board
    board = ((near == 3) | (board == 1) & (near == 2)).astype(np.uint8)
print(board)
