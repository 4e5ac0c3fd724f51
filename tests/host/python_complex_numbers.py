z = 3 + 4j
print(z, -z, z * z, z / (1 - 2j), z**2, abs(z), z.real, z.imag, z.conjugate(), 1j * 1j, complex(0, -1), complex("1-2.5j"))
print(z == complex(3, 4), 2 + 0j == 2, f"{z:.2f}", f"{z:>10}", complex(1e20, 1e-7), type((-8) ** (1 / 3)).__name__)
