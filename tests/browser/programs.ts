// Programs that several tests type into the editor.

/** Each launch applies `out[i] += EXPRESSION` to eight cells. */
export function accumulating(expression: string): string {
  return `import numpy as np
from numba import cuda

@cuda.jit
def gather(a, out, scale):
    i = cuda.grid(1)
    if i < out.size:
        out[i] += ${expression}

a = np.arange(8, dtype=np.int32)
out = np.zeros(8, dtype=np.int32)
gather[2, 4](a, out, 10)
print("sum", out.sum())
`;
}

export const ENDLESS_HOST_LOOP = 'print("begun")\nwhile True:\n    pass\n';

export const ENDLESS_KERNEL = `import numpy as np
from numba import cuda

@cuda.jit
def spin(a):
    while a[0] >= 0:
        a[1 + cuda.grid(1)] += 1

print("begun")
spin[1, 1](np.zeros(2, dtype=np.int32))
`;
