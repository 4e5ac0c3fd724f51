class Vector:
    def __init__(self, x, y):
        self.x, self.y = x, y
    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y) if isinstance(other, Vector) else NotImplemented
    def __radd__(self, other):
        return self
    def __rmul__(self, k):
        return Vector(k * self.x, k * self.y)
    def __matmul__(self, other):
        return self.x * other.x + self.y * other.y
    def __neg__(self):
        return -1 * self
    def __abs__(self):
        return (self @ self) ** 0.5
    def __bool__(self):
        return bool(self.x or self.y)
    def __repr__(self):
        return f"Vector({self.x}, {self.y})"
    def __format__(self, spec):
        return f"<{self.x:{spec}}>"
v = Vector(3, 4)
v += -v + 2 * v
print(v, sum([v, v]), abs(v), not Vector(0, 0), [v], f"{v:.1f} {v!s}")
