"""Each work-item of a 2-D range writes down its group and its place in it."""

import numba_dppy as dppy
import numpy as np


@dppy.kernel
def introduce(group, place):
    row, column = dppy.get_global_id(0), dppy.get_global_id(1)
    down, across = dppy.get_group_id(0), dppy.get_group_id(1)
    group[row, column] = down * dppy.get_num_groups(1) + across
    y, x = dppy.get_local_id(0), dppy.get_local_id(1)
    place[row, column] = y * dppy.get_local_size(1) + x
    if place[row, column] == 0:
        print("group", group[row, column], "starts at", row, column)


group = np.zeros((8, 12), dtype=np.int16)
place = np.zeros((8, 12), dtype=np.int16)

# The brackets hold the global size, then the size of one group.
introduce[(8, 12), (4, 4)](group, place)

# Try this: under Launch, make the local size 2 by 6, launch,
# and look at the heat map.
