d = {1: "int", (1, ("a", 2)): "nested", None: "none", frozenset({1}): "set", len: "function"}
d[1.0] = "float"
d[True] = "bool"
print(d[1], d[1, ("a", 2.0)], d[None], d[frozenset([1])], d[len], len(d), {2**70: 1}[2.0**70])
