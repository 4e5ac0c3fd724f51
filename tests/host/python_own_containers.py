class Squares:
    def __len__(self):
        return 4
    def __getitem__(self, index):
        if index >= 4:
            raise IndexError(index)
        return index * index
class Countdown:
    def __init__(self, n):
        self.n = n
    def __iter__(self):
        return self
    def __next__(self):
        if not self.n:
            raise StopIteration
        self.n -= 1
        return self.n
class Echo:
    def __getitem__(self, index):
        return index
    def __call__(self, *args):
        return args
print(list(Squares()), 9 in Squares(), list(reversed(Squares())), list(Countdown(3)), Echo()[1:2, ..., ::3], Echo()(1, 2), callable(Echo()))
