x = "outer"
print([x * y for x in range(3) for y in range(x) if y], x, {k: v for k, v in zip("ab", (1, 2))}, [[r * c for c in range(2)] for r in range(2)])
print(sum(n for n in range(10) if n % 2), [y for n in range(4) if (y := n * n) > 1], y)
