class Scope:
    def __init__(self, name, swallow=False):
        self.name, self.swallow = name, swallow
    def __enter__(self):
        print("enter", self.name)
        return self.name
    def __exit__(self, kind, value, traceback):
        print("exit", self.name, kind, value)
        return self.swallow
with Scope("a", True) as a, Scope("b") as b:
    raise KeyError(a + b)
def early():
    with Scope("c"):
        return 1
print(early())
