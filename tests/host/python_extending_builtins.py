class Stack(list):
    def top(self):
        return self[-1]
class Zeros(dict):
    def __missing__(self, key):
        return 0
    def __setitem__(self, key, value):
        super().__setitem__(key.lower(), value)
class Metres(float):
    pass
s, z = Stack([1, 2]), Zeros(a=1)
s.append(3)
z["B"] += 2
print(s, s.top(), len(s), s + [4], z, z["q"], isinstance(z, dict), Metres(1.5) * 2, Metres(2), s == [1, 2, 3])
