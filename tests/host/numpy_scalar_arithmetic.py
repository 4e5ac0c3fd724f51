import numpy as np

for x in (np.float32(0.1), np.float64(0.1), np.int32(7), np.int64(-7), np.uint8(7), np.float16(0.1)):
    print([x + x, x * 3, 3 - x / 3, 1.1 / x, 0.7 * x - 0.2, x * True, x + np.int32(1), 10 - x])
print(repr(np.float32(1) + 16777217), repr(np.int64(3) * 2**40), np.float32(2.5) < np.float32([3, np.nan]))
with np.errstate(all="raise"):
    for work in (lambda: np.int64(2**62) * 2, lambda: np.float32(1e38) * 10, lambda: 1 / np.float32(0)):
        try:
            work()
        except FloatingPointError as error:
            print(error)
