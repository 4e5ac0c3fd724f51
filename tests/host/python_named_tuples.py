from collections import namedtuple
Point = namedtuple("Point", "x, y z", defaults=[0])
p = Point(1, y=2)
x, y, z = p
print(p, p.y, p[0], len(p), p._replace(z=5), p._asdict(), Point._make("abc"), Point._fields, p == (1, 2, 0), {p: 1}[1, 2, 0], "%d %d %d" % p, z)
