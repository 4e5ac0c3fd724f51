print(["ab".center(5), "a".center(4, "*"), "ab".ljust(4, "."), "ab".rjust(4), "-42".zfill(6), "a\tbc\td".expandtabs(4)])
print("hello".translate(str.maketrans("el", "ip", "o")), ord("é"), chr(955))
