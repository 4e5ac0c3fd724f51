import timeit
calls = []
print(timeit.timeit(lambda: calls.append(1), number=5) > 0, len(calls))
print(len(timeit.repeat("calls.append(k)", setup="k = 2", repeat=3, number=2, globals=globals())), calls[5:], timeit.default_timer() > 0)
