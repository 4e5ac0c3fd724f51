class Circle:
    def __init__(self, radius):
        self.radius = radius
    @property
    def diameter(self):
        return 2 * self.radius
    @diameter.setter
    def diameter(self, value):
        self.radius = value / 2
    @property
    def name(self):
        return "circle"
    @classmethod
    def unit(cls):
        return cls(1)
    @staticmethod
    def sides():
        return 0
c = Circle.unit()
c.diameter += 4
print(c.radius, c.diameter, c.sides(), Circle.sides(), c.unit().radius)
try:
    c.name = "x"
except AttributeError as error:
    print(error)
