"""Shade a sphere with the geometric built-ins on float3."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
typedef struct { float3 origin, direction; } Ray;

bool hits(const Ray *ray, float3 centre, float radius, float *distance)
{
    const float3 to = centre - ray->origin;
    const float along = dot(to, ray->direction), gap = radius * radius - dot(to, to) + along * along;
    if (gap < 0) return false;
    *distance = along - sqrt(gap);
    return true;
}

__kernel void shade(__global float *image)
{
    const int x = get_global_id(0), y = get_global_id(1);
    const float3 centre = (float3)(0.2f, 0, 4), light = normalize(cross((float3)(1, 0, 1), (float3)(0, -1, 0.5f)));
    Ray ray;
    ray.origin = 0;
    ray.direction = normalize((float3)((x - 3.5f) / 8, (y - 2.5f) / 8, 1));
    float t;
    image[y * get_global_size(0) + x] = hits(&ray, centre, 1.3f, &t)
        ? dot(normalize(t * ray.direction - centre), light) + distance(centre, ray.direction) : -length(centre.xz);
}
""")

image_dev = thr.array((6, 8), np.float32)
program.shade(image_dev, global_size=(8, 6))
image = image_dev.get()
