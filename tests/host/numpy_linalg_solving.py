import numpy as np

a, b = np.array([[2.0, 1, -1], [-3, -1, 2], [-2, 1, 2]]), np.array([8, -11, -3])
print(np.linalg.solve(a, b), np.linalg.inv(a), round(np.linalg.det(a), 9), np.linalg.slogdet(2 * a).sign, sep="\n")
print(np.linalg.cholesky(a @ a.T), np.linalg.matrix_power([[1, 1], [1, 0]], 10), np.linalg.det([a, 2 * a]), sep="\n")
print(np.linalg.inv(a.astype(np.float32)).dtype, np.linalg.multi_dot([a, a, b]))
try:
    np.linalg.inv([[1, 2], [2, 4]])
except np.linalg.LinAlgError as error:
    print(error)
