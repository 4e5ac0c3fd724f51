import struct
with open("data.bin", "wb") as file:
    file.write(struct.pack("<Hf2s", 258, 1.5, b"okay"))
with open("data.bin", "rb") as file:
    print(file.read(2), file.tell(), file.seek(0), struct.unpack("<Hf2s", file.read()))
print(struct.calcsize("bI"), struct.pack(">2h", 1, -2), hex(struct.unpack("I", struct.pack("f", 1.0))[0]))
