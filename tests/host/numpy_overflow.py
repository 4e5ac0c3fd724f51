import numpy as np

import warnings

print(np.array([250], np.uint8) + 10, np.array([2**31 - 1], np.int32) + 1, np.array([3], np.uint8) - np.uint8(5))
try:
    np.array([1], np.uint8) + 300
except OverflowError as error:
    print(error)
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    print(np.int32(2**31 - 1) + np.int32(1), np.array([1.0, 0.0]) / 0, np.sqrt(np.array([-1.0])), np.arange(2) // 0)
print(sorted({str(warning.message) for warning in caught}))
