def f(a, b=2, /, c=3, *args, d, e=5, **kwargs):
    return a, b, c, args, d, e, kwargs
print(f(1, d=4), f(1, 2, 3, 4, 5, d=6, z=7), f(*[1, 2], **{"c": 0, "d": 1, "a": 9}))
def grow(item, items=[]):
    items.append(item)
    return items
print(grow(1), grow(2), f.__name__, f.__defaults__)
