"""Sort each group's numbers in local memory, with a barrier inside a helper."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
inline void order(__local int *a, __local int *b, bool rising)
{
    if ((*a > *b) == rising) { int kept = *a; *a = *b; *b = kept; }
}

void stage(__local int keys[], uint size, uint gap)
{
    const uint lid = get_local_id(0), other = lid ^ gap;
    if (other > lid) order(&keys[lid], keys + other, (lid & size) == 0);
    barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void sort(global int *data)
{
    local int keys[16];
    event_t copied = async_work_group_copy(keys, data + 16 * get_group_id(0), 16, 0);
    wait_group_events(1, &copied);
    for (uint size = 2; size <= 16; size *= 2)
        for (uint gap = size / 2; gap; gap /= 2)
            stage(keys, size, gap);
    data[get_global_id(0)] = keys[get_local_id(0)];
}
""")

data_dev = thr.to_device(np.arange(32, dtype=np.int32) * 29 % 31 - 15)
program.sort(data_dev, global_size=32, local_size=16)
ordered = data_dev.get()
