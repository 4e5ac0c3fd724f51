"""Launch over virtual sizes of any rank, in row-major order, with groups that do not divide them."""
import numpy as np
from reikna import cluda

SOURCE = """
KERNEL void label(GLOBAL_MEM int *out)
{
    VIRTUAL_SKIP_THREADS;
    int code = 0;
    %for axis in range(rank):
    code = code * 10 + virtual_global_id(${axis});
    %if grouped:
    code = code * 10 + virtual_local_id(${axis}) + virtual_group_id(${axis}) + virtual_local_size(${axis});
    %endif
    %endfor
    out[virtual_global_flat_id()] = code + virtual_global_flat_size() * virtual_global_size(0);
}
"""

thr = cluda.ocl_api().Thread.create()


def label(shape, group=None):
    out = thr.array(shape, np.int32)
    thr.compile_static(SOURCE, "label", shape, group, render_kwds=dict(rank=len(shape), grouped=bool(group)))(out)
    return out.get()


line, plane, four = label((11,), (4,)), label((3, 5), (2, 4)), label((2, 3, 2, 3), (1, 2, 2, 2))
five = label((2, 1, 3, 2, 2))
