"""Use every statement: switch with fall-through, do, while, break, continue and early returns."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
int classify(int n)
{
    int score = 0;
    switch (n % 7) {
    case 0:
        return -1;
    case 1:
    case 2:
        score += 10;
    case 3: {
        int extra = n * n;
        score += extra;
        break;
    }
    default:
        score = 5;
    case 6:
        score *= 3;
    }
    return score;
}

__kernel void walk(__global int *out)
{
    int i = get_global_id(0), steps = 0, n = i + 1, odd = 0, k, pairs = 0;
    while (n != 1) {
        n = n & 1 ? 3 * n + 1 : n / 2;
        if (++steps > 15) break;
    }
    k = i;
    do {
        if (k % 2 == 0) continue;
        odd += k;
    } while (--k > 0);
    for (int a = 0, b = i; a < b; a++, b--)
        for (;;) {
            switch (a) { case 1: pairs += 100; break; case 2: if (pairs++ % 2) continue; }
            pairs++;
            break;
        }
    out[4 * i] = classify(i), out[4 * i + 1] = steps, out[4 * i + 2] = odd, out[4 * i + 3] = pairs;
}
""")

out_dev = thr.array((14, 4), np.int32)
program.walk(out_dev, global_size=14)
out = out_dev.get()
