def describe(value):
    match value:
        case 0 | None:
            return "nothing"
        case int(n) if n < 0:
            return "negative"
        case [first, *rest]:
            return f"{first} then {rest}"
        case {"kind": kind}:
            return kind
        case str() as text:
            return text.upper()
        case _:
            return "other"
print([describe(v) for v in (0, None, -2, (1, 2, 3), {"kind": "k", "x": 1}, "s", 2.5)])
