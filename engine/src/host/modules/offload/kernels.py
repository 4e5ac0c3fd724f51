"""The kernels that offload launches.

`load`, `compute` and `combine` are generated for each use, and `*operands` is replaced by the operands' names.
"""
# ruff: noqa: F821

import numba_dpex as dpex


def map_flat(out, *operands):
    i = dpex.get_global_id(0)
    out.flat[i] = compute(*load(i, *operands))


def map_grid(out, *operands):
    column, row = dpex.get_global_id(0), dpex.get_global_id(1)
    index = (row, column) if out.ndim == 2 else (dpex.get_global_id(2), row, column)
    out[index] = compute(*load(index, *operands))


def map_wide(out, *operands):
    # A GPU reaches its bandwidth only with several loads of each work-item under way at once.
    i, step = dpex.get_global_id(0), dpex.get_global_size(0)
    if i + 3 * step < out.size:
        first, second = load(i, *operands), load(i + step, *operands)
        third, fourth = load(i + 2 * step, *operands), load(i + 3 * step, *operands)
        out[i] = compute(*first)
        out[i + step] = compute(*second)
        out[i + 2 * step] = compute(*third)
        out[i + 3 * step] = compute(*fourth)
    else:
        for part in range(3):
            rest = i + part * step
            if rest < out.size:
                out[rest] = compute(*load(rest, *operands))


def element(row, column, columns, *operands):
    return compute(*load(row * columns + column if IS_FLAT else (row, column), *operands))


def reduce_serially(out, columns, *operands):
    row = dpex.get_global_id(0)
    total = element(row, 0, columns, *operands)
    for column in range(1, columns):
        total = combine(total, element(row, column, columns, *operands))
    out[row, 0] = total


def reduce_in_groups(out, columns, *operands):
    row, lane = dpex.get_global_id(1), dpex.get_local_id(0)
    start, step = dpex.get_global_id(0), dpex.get_global_size(0)
    totals = dpex.local.array(1 << LEVELS, out.dtype)
    if start < columns:
        total = element(row, start, columns, *operands)
        rest = start + step
        if IS_WIDE:
            for column in range(start + step, columns - 3 * step, 4 * step):
                first = element(row, column, columns, *operands)
                second = element(row, column + step, columns, *operands)
                third = element(row, column + 2 * step, columns, *operands)
                fourth = element(row, column + 3 * step, columns, *operands)
                total = combine(total, combine(combine(first, second), combine(third, fourth)))
                rest = column + 4 * step
        for column in range(rest, columns, step):
            total = combine(total, element(row, column, columns, *operands))
        totals[lane] = total
    for level in range(LEVELS - 1, -1, -1):
        half = 1 << level
        dpex.barrier()
        if lane < half and start + half < columns:
            totals[lane] = combine(totals[lane], totals[lane + half])
    if lane == 0:
        out[row, dpex.get_group_id(0)] = totals[0]
