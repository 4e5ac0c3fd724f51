print(["it's", 'say "x"', "both ' \"", "tab\t\\", "\x00\x7f\xa0é", "😀"], ascii("é€😀"), repr(b"a\x00\xff'"), r"\n", len("\N{GREEK SMALL LETTER PI}"))
