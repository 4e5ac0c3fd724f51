for value, spec in [("a", "d"), (1.5, "d"), (1, ".2d"), (1, "s"), ([1], "5"), (None, ">5"), (1, "5dd")]:
    try:
        format(value, spec)
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error)
