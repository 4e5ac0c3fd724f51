class Counter:
    """Counts."""
    made = 0
    def __init__(self, start=0):
        self.value = start
        Counter.made += 1
    def step(self):
        self.value += 1
        return self
a = Counter().step().step()
step = Counter(5).step
print(a.value, step().value, a.made, vars(a), Counter.__name__, Counter.__doc__, type(a), Counter.step(a).value, a.__class__ is Counter)
