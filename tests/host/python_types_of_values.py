print([type(v).__name__ for v in (1, 1.0, "", b"", [], (), {}, set(), None, True, 1j, range(1), print, lambda: 0, (n for n in ()), zip())])
print(isinstance(True, int), isinstance(1, (str, (float, int))), isinstance(None, int | None), isinstance(int, type), type(type), list[int]() == [])
