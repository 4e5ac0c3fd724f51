"""Pass, return, copy and nest structs, with designated initial values."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
typedef struct { float x, y; } Point;
typedef struct Shape { Point corners[3]; int id; char tag; } Shape;
enum Turn { LEFT = -1, STRAIGHT, RIGHT };

Point midpoint(Point a, Point b) { return (Point){(a.x + b.x) / 2, (a.y + b.y) / 2}; }
void shift(Shape *shape, Point by)
{
    for (int k = 0; k < 3; k++) { shape->corners[k].x += by.x; (*shape).corners[k].y += by.y; }
}
enum Turn turn(Shape s)
{
    const Point *p = s.corners;
    float area = (p[1].x - p->x) * (p[2].y - p->y) - (p[2].x - p->x) * (p[1].y - p->y);
    if (area == 0) return STRAIGHT;
    return area > 0 ? LEFT : RIGHT;
}

__kernel void shapes(__global Point *centres, __global int *facts)
{
    int i = get_global_id(0);
    Shape a = {.id = 7, .corners = {{0, 0}, {2, 1}, [2].x = i, [2].y = 1}}, b = {1, 2, 3, 4};
    Shape copy = a;
    shift(&copy, b.corners[1]);
    centres[i] = midpoint(copy.corners[i % 3], a.corners[2]);
    centres[i].y += midpoint(b.corners[0], b.corners[2]).x;
    facts[i] = turn(copy) * 1000 + sizeof(struct Shape) * 10 + copy.id + b.id + b.tag;
}
""")

centres_dev, facts_dev = thr.array((5, 2), np.float32), thr.array(5, np.int32)
program.shapes(centres_dev, facts_dev, global_size=5)
centres, facts = centres_dev.get(), facts_dev.get()
