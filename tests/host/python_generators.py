def fibonacci():
    a, b = 0, 1
    while True:
        yield a
        a, b = b, a + b
g = fibonacci()
print([next(g) for _ in range(8)], next(n for n in g if n % 2 == 0))
squares = (n * n for n in range(4))
print(list(squares), list(squares))
