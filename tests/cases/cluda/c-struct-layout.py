"""Lay out a struct of mixed fields in global and local memory as C does."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
struct Particle { char kind; short charge; float mass; double energy; float2 velocity; };

__kernel void fill(__global struct Particle *particles)
{
    int i = get_global_id(0);
    __global struct Particle *p = particles + i;
    p->kind = 'a' + i; p->charge = -i; p->mass = 1.5f * i; p->velocity = (float2)(i, 2);
    p->energy = 0.5 * p->mass * dot(p->velocity, p->velocity);
}

__kernel void mirror(__global struct Particle *particles, __global float *out)
{
    __local struct Particle held[4];
    int i = get_local_id(0);
    held[i] = particles[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = held[3 - i].kind + held[3 - i].charge * 100 + held[3 - i].energy + held[3 - i].velocity.x;
}
""")

bytes_dev, out_dev = thr.to_device(np.zeros((4, 24), np.uint8)), thr.array(4, np.float32)
program.fill(bytes_dev, global_size=4)
program.mirror(bytes_dev, out_dev, global_size=4, local_size=4)
raw, out = bytes_dev.get(), out_dev.get()
