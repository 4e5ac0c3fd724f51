for action in [lambda: [1][3], lambda: (1,)[-2], lambda: "a"[1], lambda: [].pop(), lambda: {}["k"], lambda: [1].index(2),
               lambda: [1].remove(2), lambda: set().remove((1, 2)), lambda: max([]), lambda: next(iter([]))]:
    try:
        action()
    except Exception as error:
        print(repr(error), error)
