"""Step the Game of Life by pressing Launch, and see which cells change."""

import numpy as np
from numba import cuda


@cuda.jit
def step(board):
    column, row = cuda.grid(2)
    rows, columns = board.shape
    neighbours = 0
    for down in range(-1, 2):
        for across in range(-1, 2):
            y, x = (row + down) % rows, (column + across) % columns
            neighbours += board[y, x]
    alive = board[row, column]
    neighbours -= alive

    # One block holds the board, so a barrier lets all read before any writes.
    cuda.syncthreads()
    board[row, column] = neighbours == 3 or (alive == 1 and neighbours == 2)


board = np.zeros((12, 12), dtype=np.int8)
board[1, 2] = board[2, 3] = 1
board[3, 1:4] = 1

step[(1, 1), (12, 12)](board)

# Try this: press Launch again and again. Double-click a cell to change it.
