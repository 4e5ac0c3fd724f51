def f(a, b, c=1, *, k=0):
    pass
for call in [lambda: f(), lambda: f(1), lambda: f(1, 2, 3, 4), lambda: f(1, 2, a=1), lambda: f(1, 2, z=1)]:
    try:
        call()
    except TypeError as error:
        print(error)
