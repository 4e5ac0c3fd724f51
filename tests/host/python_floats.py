print(0.1 + 0.2, 1e16, 1e-5, 123456789.0 * 10, 1 / 3, -0.0, 7.5 // 2, -7.5 % 2, 2**0.5, 1e308 * 10, float("nan"))
print(float(" 1e3 "), float("-inf"), (2.5).is_integer(), (0.75).as_integer_ratio(), (1.5).hex(), 1 == 1.0, 5 % -0.3)
print(float("nan") == float("nan"), max(1, float("nan")), min(float("nan"), 1), 3 < float("inf"), hash(2.5), hash(3.0))
