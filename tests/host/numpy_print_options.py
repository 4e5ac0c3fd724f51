import numpy as np

x = np.array([1e-6, 3.14159265, 1000.5])
with np.printoptions(precision=2, suppress=True):
    print(x)
print(x, np.array2string(x, precision=1, separator=", "), np.array_str(x, suppress_small=True, precision=3))
np.set_printoptions(threshold=5, edgeitems=2, linewidth=20, sign="+")
print(np.arange(9), np.arange(5) / 3)
np.set_printoptions(formatter={"float": "{:6.2f}".format}, linewidth=75)
print(x, np.get_printoptions()["threshold"])
