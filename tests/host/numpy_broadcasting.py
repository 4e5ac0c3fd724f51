import numpy as np

column, row = np.arange(3)[:, None], np.arange(4)
print(column * 10 + row, np.broadcast_shapes((3, 1), (2, 1, 4)), np.broadcast_to(row, (2, 4)).strides)
print([x.shape for x in np.broadcast_arrays(column, row)], np.add.outer([1, 2], [10, 20]))
try:
    np.ones((2, 3)) + np.ones(2)
except ValueError as error:
    print(error)
