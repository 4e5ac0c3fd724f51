"""Read every id and size of a 3-D launch, and of an axis that it lacks."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
__kernel void where(__global int *out)
{
    const size_t flat = (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
    int code = get_work_dim();
    for (uint axis = 0; axis < 3; axis++)
        code = code * 100 + get_group_id(axis) * 10 + get_local_id(axis) + get_num_groups(axis) * get_local_size(axis);
    out[flat] = code + get_global_offset(0);
}
""")

cube_dev, line_dev = thr.array((2, 3, 4), np.int32), thr.array(6, np.int32)
program.where(cube_dev, global_size=(4, 3, 2), local_size=(2, 3, 1))
program.where(line_dev, global_size=6, local_size=2)
cube, line = cube_dev.get(), line_dev.get()
