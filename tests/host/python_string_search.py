s = "the quick brown fox the end"
print(s.find("the", 1), s.rfind("t"), s.find("z"), s.index("quick"), s.count("the"), s.startswith(("a", "th")), s.endswith("fox", 0, 19))
print("añb".find("b"), s.replace("the", "a", 1), "abc".replace("", "-"), s.removeprefix("the "), s.partition(" "), s.rpartition("z"))
