a = bytearray(8)
view = memoryview(a)
view[2:4] = b"\x01\x02"
words = view.cast("I")
words[1] = 0xDEADBEEF
print(a, words.tolist(), len(words), words.nbytes, words.itemsize, words.format, bytes(view[4:6]), memoryview(b"x").readonly)
