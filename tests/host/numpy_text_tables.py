import numpy as np

lines = ["# x, y", "1, 2.5", "", "3, 4e1  # last"]
print(np.loadtxt(lines, delimiter=","), np.loadtxt(lines, delimiter=",", usecols=1), np.loadtxt(["1 2"], int, ndmin=2))
x, y = np.loadtxt(["x y", "1 2", "3 4", "5 6"], skiprows=1, max_rows=2, unpack=True)
print(x, y, np.genfromtxt(["a,b", "1,", "3,4"], delimiter=","), np.fromstring("1, 2", int, sep=","))
print(np.genfromtxt(["a;b", "1;x"], delimiter=";", skip_header=1, filling_values=-9))
