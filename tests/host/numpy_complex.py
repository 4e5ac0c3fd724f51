import numpy as np

z = np.array([1 + 2j, -3j, 0.5])
print(z, z.real, z.imag, z.conj(), abs(z), np.angle(z, deg=True), z * z, z / (1 + 1j), z.sum(), z.mean(), z.var())
print(np.exp(1j * np.pi / 3 * np.arange(2)), np.sqrt(np.array([-4 + 0j])), repr(z.astype(np.complex64)))
z.imag = 7
print(z, np.iscomplex([1, 1j]), np.iscomplexobj(z), np.real(2), np.vdot(z, z), np.sort(np.array([2j, 1, -1j])))
