"""A `prange` whose variable is read later, on any path, must give what a plain loop gives."""

import dpctl
import numpy as np
from numba import njit, prange


@njit(parallel=True)
def by_the_outer_test(a):
    changed, rounds = True, 0
    while changed:
        changed = False
        rounds += 1
        for i in prange(len(a)):
            if a[i] > 1:
                a[i] //= 2
                changed = True
    return rounds


@njit(parallel=True)
def by_the_next_round(a):
    last = total = 0
    for _ in range(2):
        total += last
        for i in prange(len(a)):
            last = a[i]
    return total


@njit(parallel=True)
def by_a_closure(a):
    last = 0

    def read():
        return last

    for i in prange(len(a)):
        last = a[i]
    return read()


@njit(parallel=True)
def past_a_branch(a):
    last = 0
    for i in prange(len(a)):
        last = a[i]
    if len(a) > 9:
        last = -1
    return last


with dpctl.device_context(dpctl.SyclDevice()):
    for function in by_the_outer_test, by_the_next_round, by_a_closure, past_a_branch:
        print(function(np.array([1, 8, 64])))
