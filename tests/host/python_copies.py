import copy
class Node:
    def __init__(self, items):
        self.items, self.me = items, self
a = Node([[1], (2, [3])])
shallow, deep = copy.copy(a), copy.deepcopy(a)
a.items[0].append(9)
print(shallow.items, deep.items, deep.me is deep, shallow.me is a, copy.copy({1: 2}), copy.deepcopy({"k": {1}}))
