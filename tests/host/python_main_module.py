import timeit

import __main__

calls = []


def work():
    calls.append(size)


for size in (1, 2):
    timeit.timeit("work(); calls.append(-size)", setup="from __main__ import work, calls, size", number=1)
timeit.timeit("work()", setup="import __main__; work = __main__.work", number=2)
__main__.size = 7
print(calls, size)
