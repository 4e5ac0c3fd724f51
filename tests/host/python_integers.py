print(7 // 2, -7 // 2, 7 % -3, -7 % 3, divmod(-7, 2), 2**10, 2**-1, 7 / 2, ~5, -5 >> 1, 1 << 62, 6 & 3, 6 | 3, 6 ^ 3)
print(True + True, True & False, -True, abs(-3), int(3.9), int(-3.9), int("  -1_000 "), int("ff", 16), int("0b101", 0))
print(bin(-5), oct(64), hex(255), (255).bit_length(), (7).bit_count(), pow(3, 200, 7), pow(3, -1, 7))
