print("{} and {}".format(1, "b"), "{1}{0}{1}".format("a", "b"), "{x:>5}|{y!r}".format(x=1, y="s"), "{{{}}}".format(3))
print("{0[1]} {0[k]} {1.imag} {2:{3}.{4}f}".format({1: "one", "k": "key"}, 2j, 3.14159, 8, 2), "{a}".format_map({"a": 1}))
print("{:<6}|{:^6}|{:>6.2}|".format("a", "b", "cdef"))
