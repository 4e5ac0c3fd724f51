"""One escape function, used on the host and as a device function, in the style of an older notebook."""
from timeit import default_timer as timer

import numpy as np
from matplotlib import pyplot as plt
from numba import cuda, f8, uint32


def escape_time(x, y, limit):
    c = complex(x, y)
    z = 0.0j
    for step in range(limit):
        z = z * z + c
        if z.real * z.real + z.imag * z.imag >= 4:
            return step
    return limit


escape_time_gpu = cuda.jit(uint32(f8, f8, uint32), device=True)(escape_time)


@cuda.jit
def draw(left, right, bottom, top, image, limit):
    height, width = image.shape
    start_x, start_y = cuda.grid(2)
    stride_x, stride_y = cuda.gridsize(2)
    for x in range(start_x, width, stride_x):
        for y in range(start_y, height, stride_y):
            image[y, x] = escape_time_gpu(left + x * (right - left) / width, bottom + y * (top - bottom) / height, limit)


image = np.zeros((16, 24), dtype=np.uint8)
start = timer()
d_image = cuda.to_device(image)
draw[(2, 2), (8, 4)](-2.0, 1.0, -1.0, 1.0, d_image, 20)
d_image.to_host()
print("Drawn on the GPU in %f s" % (timer() - start))

assert [escape_time(-2.0 + x / 8, -0.5, 20) for x in range(24)] == image[4].tolist()
plt.imshow(image)
plt.show()
