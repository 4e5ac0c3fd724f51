def counter():
    count = 0
    def step(by=1):
        nonlocal count
        count += by
        return count
    return step
a, b = counter(), counter()
late = [lambda: i for i in range(3)]
early = [lambda i=i: i for i in range(3)]
print(a(), a(5), b(), [f() for f in late], [f() for f in early])
