x, name, width = 3.14159, "pi", 9
print(f"{name} = {x:.2f}|{x:{width}.{width // 3}f}|{name!r:>6}|{x=}|{x = :.1f}|{{x}}|{[1, 2][0] + 1}|{'a' if x else 'b'}")
