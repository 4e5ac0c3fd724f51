a, b = {1, 2, 3, 10}, set([3, 4])
print(a | b, a & b, a - b, a ^ b, a.union([20]), a.issuperset([1]), a.isdisjoint([7]), frozenset(b), {n * n for n in range(8)})
a.add(5)
a.discard(99)
a -= {1}
a |= {64}
print(a, len(a), {(1, 2), (2, 1), (0, 0)}, set("aa"), {100, 8, 3})
