import re
found = re.search(r"(?P<name>[a-z]+)(\d{2,3})\b", "x1 gpu128 y")
print(found, found.groups(), found["name"], found.span(2), re.match("b", "ab"), bool(re.fullmatch(r"a|ab", "ab")))
print(re.findall(r"-?\d+(?:\.\d+)?", "1, -2.5 and 30"), re.findall(r"(\w)=(\w)", "a=1 b=2"), re.split(r"[,;]\s*", "a, b;c"), re.findall("<.*?>", "<a><b>"))
print(re.sub(r"(\w+) (\w+)", r"\2 \1", "a b"), re.sub("x*", "-", "axb"), re.findall(r"^\w", "a\nb", re.M), re.escape("a.b"), re.findall(r"(?i)(?<=A)(.)\1(?!c)", "abb addc"))
