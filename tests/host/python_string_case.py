s = "hello wORLD it's"
print(s.upper(), s.lower(), s.title(), s.capitalize(), s.swapcase(), "Ab Cd".istitle(), "AB1".isupper(), "1".islower())
print("12".isdigit(), "".isdigit(), "a1".isalnum(), " \t".isspace(), "a_1".isidentifier(), "1a".isidentifier(), "é".isascii())
