import numpy as np

x = np.array([0.1, 0.5, 0.9])
for name in "sin cos tan arcsin arccos arctan sinh cosh tanh arcsinh arctanh exp exp2 expm1 log log2 log10".split():
    print(name, getattr(np, name)(x), getattr(np, name)(x.astype(np.float32)).dtype)
print(np.log1p(x), np.sqrt(x), np.cbrt(x), np.arctan2(x, -1), np.degrees(x), np.deg2rad(180), np.sinc([0, 0.5]))
print(np.frexp([8.0, -0.3, 0.0]), np.ldexp(0.5, [1, 4]), np.modf([2.5, -1.25]), np.logaddexp(0, 0))
