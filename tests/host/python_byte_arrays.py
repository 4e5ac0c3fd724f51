a = bytearray(b"abc")
a[0] = 120
a.append(33)
a += b"yz"
a[1:3] = b"_"
print(a, len(a), bytes(a), a == b"x_!yz", a[1:], list(a), a.decode(), a + b"!", bytearray(2) * 2, a.count(b"y"))
