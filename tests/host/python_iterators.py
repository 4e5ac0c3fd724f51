it = iter([1, 2, 3, 4, 5])
print(next(it), list(zip(it, it)), next(it, "done"), iter(it) is it)
values = [1, 2, 0, 3]
print(list(iter(lambda: values.pop(0), 0)), values)
