import numpy as np

with np.errstate(divide="ignore", invalid="ignore"):
    print(np.log(np.array([0.0, -1.0, 1.0])), np.geterr())
with np.errstate(all="raise"):
    try:
        np.float64(1) / 0
    except FloatingPointError as error:
        print(error)
print(np.geterr())
