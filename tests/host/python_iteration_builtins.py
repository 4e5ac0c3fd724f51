print(list(enumerate("ab", 1)), list(zip("abc", range(2))), list(map(pow, [2, 3], [3, 2])), list(filter(None, [0, 1, ""])), list(zip()))
print(any([]), all([]), any(n > 1 for n in range(3)), sum([[1], [2]], []), sum([0.1] * 3), list(reversed("abc")), list(zip(*[(1, 2), (3, 4)])))
print(max("a", "bb", key=len), min([], default=7), max([1, 3, 3.0]), min({"a": 2, "b": 1}.items(), key=lambda kv: kv[1]))
try:
    list(zip([1], [1, 2], strict=True))
except ValueError as error:
    print(error)
