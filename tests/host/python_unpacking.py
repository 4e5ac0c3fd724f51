a, (b, c), *rest = 1, "xy", 3, 4
*front, last = range(4)
a, b = b, a
print(a, b, c, rest, front, last, [*"ab", *range(2)], (*[1], 2), {**{"a": 1}, "b": 2, **{"a": 3}})
for source in ["a, b = [1]", "a, b = 1, 2, 3", "a, *b = []", "a, b = 5"]:
    try:
        exec(source)
    except (ValueError, TypeError) as error:
        print(error)
