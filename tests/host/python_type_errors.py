for source in ["1 + 'a'", "'a' + 1", "[1] + (2,)", "'a' * 1.5", "-'a'", "1 < 'a'", "len(5)", "5[0]", "None()", "range(1.5)",
               "[1][1.0]", "{[]: 1}", "iter(3)", "abs('a')", "1 in 2", "', '.join([1])", "None.x", "(1,).append"]:
    try:
        eval(source.replace("5[", "int(5)[").replace("None(", "(lambda: None)()(").replace("[1][", "list([1])["))
    except (TypeError, AttributeError) as error:
        print(type(error).__name__, error)
