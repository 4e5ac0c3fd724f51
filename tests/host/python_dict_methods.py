d = dict(a=1, b=2)
d.update([("c", 3)], d=4)
print(d.get("z"), d.get("z", 0), d.pop("a"), d.pop("z", None), d.setdefault("e", []), d.popitem(), d, len(d))
del d["b"]
d["b"] = 5
print(d, d | {"c": 0}, dict.fromkeys("xy", 0), dict(zip("ab", range(2))), list(reversed(d)))
