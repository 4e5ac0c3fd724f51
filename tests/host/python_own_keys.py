class Point:
    def __init__(self, x):
        self.x = x
    def __eq__(self, other):
        return self.x == other.x
    def __lt__(self, other):
        return self.x < other.x
    def __hash__(self):
        return self.x % 2
d = {Point(n): n for n in range(5)}
d[Point(3)] = "again"
print(list(d.values()), Point(9) in d, len({Point(1), Point(1)}), Point(2) > Point(1), Point(1) != Point(1), [p.x for p in sorted(d, reverse=True)])
