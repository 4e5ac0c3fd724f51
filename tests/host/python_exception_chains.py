try:
    try:
        {}["k"]
    except KeyError as error:
        raise ValueError("bad", 2) from error
except ValueError as error:
    print(error, error.args, repr(error.__cause__), repr(error.__context__))
try:
    try:
        assert 1 > 2, "order"
    except AssertionError:
        raise
except Exception as error:
    print(type(error).__name__, error, error.__cause__)
