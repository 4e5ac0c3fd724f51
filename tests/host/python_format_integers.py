for spec in ["d", "5d", "<5", "^6", "+d", " d", "05", "=+6", ",", "_", "b", "#x", "#010b", "X", "o", "08,d", "*>8", ".1f", "e", "_b"]:
    print(spec, [format(n, spec) for n in (0, 42, -1234567)])
print(format(65, "c"), format(True), format(True, "d"), f"{True:>5}")
