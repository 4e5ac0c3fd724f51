def loud(value):
    print("saw", value)
    return value
print(loud(0) and loud(1), loud("") or loud([]) or loud("x"), not loud(None))
print(loud(1) < loud(0) < loud(2), loud("yes") if loud(0) else loud("no"))
