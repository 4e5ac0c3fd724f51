ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = ascii_lowercase.upper()
ascii_letters = ascii_lowercase + ascii_uppercase
digits = "0123456789"
hexdigits = digits + "abcdefABCDEF"
punctuation = "".join([letter for letter in map(chr, range(33, 127)) if not letter.isalnum()])
whitespace = " \t\n\r\v\f"
