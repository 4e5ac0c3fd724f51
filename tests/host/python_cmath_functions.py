import cmath
print(cmath.sqrt(-4), cmath.sqrt(3 + 4j), cmath.polar(1j), cmath.phase(-1), cmath.isclose(cmath.exp(1j * cmath.pi), -1))
print([f"{f(0.5 + 1j):.10f}" for f in (cmath.exp, cmath.log, cmath.sin, cmath.acos, cmath.tanh)], f"{cmath.rect(2, 0.5):.10f}")
