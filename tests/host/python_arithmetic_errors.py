for source in ["1 / 0", "1 // 0", "1 % 0", "1.0 / 0", "1.0 % 0", "0 ** -1", "10.0 ** 400", "1 << -1", "int('x')",
               "float('x')", "int(float('nan'))", "int(float('inf'))", "float(10**400)", "1j / 0"]:
    try:
        eval(source)
    except (ArithmeticError, ValueError) as error:
        print(source, type(error).__name__, error)
