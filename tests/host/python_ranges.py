r = range(10, 0, -3)
print(list(r), len(r), r[1], r[-1], r[1:], 4 in r, r.index(7), list(reversed(r)), r.start, r.step, bool(range(0)), range(10**12)[-1])
print(slice(None, None, -1).indices(4), [1, 2, 3][slice(2)], list(range(5)[::-2]))
