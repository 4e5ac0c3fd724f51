def walk(tree):
    if not isinstance(tree, list):
        yield tree
        return 1
    count = 0
    for child in tree:
        count += yield from walk(child)
    return count
def counted(tree):
    print("leaves:", (yield from walk(tree)))
def nested(n):
    yield from nested(n - 1) if n else [0]
print(list(counted([1, [2, [3, 4]], 5])), list(nested(100)))
