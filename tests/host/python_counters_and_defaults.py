from collections import Counter, OrderedDict, defaultdict
c = Counter("mississippi")
c.update("ms")
groups = defaultdict(list)
for word in ["ab", "c", "de"]:
    groups[len(word)].append(word)
o = OrderedDict(a=1, b=2, c=3)
o.move_to_end("a")
print(c, c["z"], c.most_common(2), c - Counter("ssss"), c.total(), groups, o.popitem(last=False), o)
