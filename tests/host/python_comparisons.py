print(1 < 2 < 3, 1 < 3 < 2, [1, 2] < [1, 3], (1, 2) < (1, 2, 0), "a" < "B", [1, 2] == (1, 2), None is None, 1 != 1.0)
print(2 in [1, 2], "ell" in "hello", 3 not in range(0, 10, 2), "k" in {"k": 1}, {1} < {1, 2}, {1} <= {2}, range(0) == range(2, 2))
print({"a": 1, "b": 2} == {"b": 2, "a": 1}, 2 in iter([1, 2]), b"b" in b"abc", 97 in b"abc")
