import numpy as np

a = np.zeros((2, 3))
for key in [2, (0, -4), (0, 0, 0), 1.0, [0, 5], np.array([True]), np.array([0.5])]:
    try:
        a[key]
    except IndexError as error:
        print(error)
