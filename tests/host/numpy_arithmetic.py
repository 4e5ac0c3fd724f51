import numpy as np

a, b = np.array([7, -7, 7, -7]), np.array([2, 2, -2, -2])
print(a + b, a - b, a * b, a / b, a // b, a % b, np.fmod(a, b), a**2, 2 ** abs(a), -a, divmod(a, b))
x = a * 1.25
print(x // b, x % b, x**-1, 10 - x, 1 / x, np.sign(x), np.square(x), np.maximum(x, 0), np.hypot(3, [4, 0]))
print(np.gcd([12, 18], 8), np.lcm(4, [6, 10]), np.copysign(2, x), np.heaviside([-1, 0, 1], 0.5))
