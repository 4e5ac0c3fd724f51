b = "héllo".encode()
print(b, len(b), b[0], b[1:3], b.decode(), b.hex(), bytes(3), bytes([1, 255]), b"a" * 2 + b"b", list(b"ab"), b"-".join([b"a", b"b"]))
print((258).to_bytes(2, "little"), int.from_bytes(b"\xff\xfe", "big", signed=True), bytes.fromhex("0a ff"), b"\xff".decode(errors="replace"))
