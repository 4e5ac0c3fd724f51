import math
print(math.sqrt(2), math.floor(-2.5), math.ceil(7 / 2), math.trunc(-2.5), math.pi, math.e, math.log(8, 2), math.log10(1000), math.log2(1024))
print([round(f(0.5), 12) for f in (math.sin, math.cos, math.tan, math.asin, math.atan, math.exp, math.log, math.erf, math.gamma, math.tanh, math.log1p)])
print(math.hypot(3, 4), math.atan2(1, 1), math.fmod(-7, 3), math.copysign(1, -0.0), math.frexp(8), math.modf(2.5), math.ldexp(1, 4), math.degrees(math.pi))
print(math.isnan(math.nan), math.isinf(-math.inf), math.isclose(0.1 + 0.2, 0.3), math.fsum([0.1] * 10), math.dist((0, 0), (3, 4)), math.ulp(1.0), round(math.log(10**400), 6))
