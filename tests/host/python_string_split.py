print(" a  b c ".split(), "a,b,,c".split(","), "a b c".split(None, 1), " a b c ".rsplit(None, 1), "a.b.c".rsplit(".", 1), "".split(), "".split(","))
print("x\ny\r\n\nz".splitlines(), "x\ny".splitlines(True), "-".join("abc"), "  x ".strip(), "xxhixx".strip("x"), " x ".lstrip(), " x ".rstrip())
