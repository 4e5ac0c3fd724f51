"""Paste, quote and nest macros, and choose text with #if."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
#define WIDTH 4
#define SQUARE(x) ((x) * (x))
#define CARELESS(x) x * x
#define JOIN(a, b) a##b
#define VECTOR(type, n) JOIN(type, n)
#define SUM(first, ...) (first + add(__VA_ARGS__))
#define QUOTE(x) #x
#define SWAP(a, b) do { int kept = a; a = b; b = kept; } while (0)
#define twice(x) twice(x) * 2
#if defined(WIDTH) && WIDTH * 2 == 8 && !defined MISSING && MISSING + 1
#  define PICKED 1
#elif 1 / 0
#  define PICKED 2
#else
#  error it's not reached
#endif
#ifndef WIDTH
#  if broken (
#  endif
#endif
#undef WIDTH
#define WIDTH 2 /* a comment
   that goes on */ + 1

int add(int a, int b) { return a + b; }
int (twice)(int x) { return x + 1; }

__kernel void expand(__global int *out)
{
    int i = get_global_id(0), j = 9, total = 0;
    VECTOR(int, 4) v = (int4)(SQUARE(i + 1), CARELESS(i + 1), SQUARE(SQUARE(i)), SUM(1, i, 3));
    #pragma unroll
    for (int k = 0; k < 3; k++) total += k * WIDTH;
    vstore4(v, 2 * i, out);
    SWAP(i, j);
    vstore4((int4)(total + PICKED, twice(j), sizeof(QUOTE(a  +  b)), i), 2 * j + 1, out);
}
""")

out_dev = thr.array((4, 8), np.int32)
program.expand(out_dev, global_size=4)
out = out_dev.get()
