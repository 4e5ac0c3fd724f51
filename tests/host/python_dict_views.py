d = {"a": 1, "b": 2}
keys = d.keys()
d["c"] = 3
print(keys, d.values(), d.items(), len(keys), "c" in keys, ("a", 1) in d.items(), sorted(keys - {"a"}), keys == {"a", "b", "c"}, sum(d.values()))
try:
    for key in d:
        d[key * 2] = 0
except RuntimeError as error:
    print(error)
