x = 2
scope = {"y": 5}
exec("z = y * 2\ndef f(): return z + 1", scope)
print(eval("x ** 3"), eval("y + 1", scope), scope["f"](), eval("a + b", {"a": 1}, {"b": 2}), (lambda k: eval("k + x"))(1))
