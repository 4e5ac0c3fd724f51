import sys
print(1, 2, sep="-", end="!\n")
print()
print("a", None, True, [None], (1,), (), {}, set(), ..., range(3), slice(1, 2), int, len, sep=None)
print("to stdout", file=sys.stdout, flush=True)
print("to stderr", file=sys.stderr)
sys.stdout.write("written\n")
