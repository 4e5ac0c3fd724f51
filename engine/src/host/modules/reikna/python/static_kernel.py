from reikna import _native, helpers
from reikna.cluda import api, kernel


class StaticKernel:
    """A kernel whose sizes are fixed. Call it with its arguments alone."""

    def __init__(
        self,
        thr,
        template_src,
        name,
        global_size,
        local_size=None,
        render_args=None,
        render_kwds=None,
        fast_math=False,
        compiler_options=None,
        constant_arrays=None,
        keep=False,
    ):
        sizes = helpers.wrap_in_tuple(global_size) or (1,)
        if local_size is None:
            # The device's own choice of groups suits any size, and needs no guard.
            self.global_size, self.local_size = _folded(sizes), None
            chosen = _native.group_size(self.global_size)[::-1]
            group = chosen if len(sizes) <= 3 else (1,) * (len(sizes) - 2) + chosen[1:]
            counts = [size // each for size, each in zip(sizes, group, strict=True)]
            ids = _unfolded("get_global_id", sizes)
            group_ids = [f"{at} / {each}" for at, each in zip(ids, group, strict=True)]
            local_ids = [f"{at} % {each}" for at, each in zip(ids, group, strict=True)]
            beyond = []
        else:
            group = helpers.wrap_in_tuple(local_size)
            if len(group) != len(sizes) or min(group) < 1:
                raise ValueError(f"the local size {group} needs one size above 0 for each of the global size {sizes}")
            counts = [helpers.min_blocks(size, each) for size, each in zip(sizes, group, strict=True)]
            self.local_size = _folded(group)
            self.global_size = _folded([count * each for count, each in zip(counts, group, strict=True)])
            group_ids, local_ids = _unfolded("get_group_id", counts), _unfolded("get_local_id", group)
            ids = [f"({at} * {each} + {within})" for at, each, within in zip(group_ids, group, local_ids, strict=True)]
            beyond = [f"{at} >= {size}" for at, size, each in zip(ids, sizes, group, strict=True) if size % each]
        self.virtual_global_size, self.virtual_local_size = sizes, group
        flat_id = " + ".join(f"{at} * {helpers.product(sizes[axis + 1 :])}" for axis, at in enumerate(ids))
        functions = [
            _query("global_id", ids, 0),
            _query("local_id", local_ids, 0),
            _query("group_id", group_ids, 0),
            _query("global_size", sizes, 1),
            _query("local_size", group, 1),
            _query("num_groups", counts, 1),
            f"VSIZE_T virtual_global_flat_id() {{ return {flat_id}; }}\n",
            f"VSIZE_T virtual_global_flat_size() {{ return {helpers.product(sizes)}; }}\n",
            f"bool virtual_skip_global_threads() {{ return {' || '.join(beyond) or 'false'}; }}\n",
        ]
        source = _native.generated(*functions, kernel._render_program(template_src, render_args, render_kwds))
        self._kernel = getattr(api.Program(thr, source, True, fast_math, compiler_options, constant_arrays), name)
        self._kernel.prepare(self.global_size, self.local_size)

    def __call__(self, *args):
        return self._kernel.prepared_call(*args)


def _folded(sizes):
    """Row-major sizes as a launch's: the last is axis 0, and all but the last two share axis 2."""
    return tuple(sizes[::-1][:2]) + ((helpers.product(sizes[:-2]),) if len(sizes) > 2 else ())


def _unfolded(query, sizes):
    """The C for each row-major index, from the ids along a launch's axes."""
    shared = sizes[:-2]
    outer = [f"({query}(2) / {helpers.product(shared[axis + 1 :])} % {size})" for axis, size in enumerate(shared)]
    return (outer if len(shared) != 1 else [f"{query}(2)"]) + [f"{query}(1)", f"{query}(0)"][-len(sizes) :]


def _query(name, answers, beyond):
    choices = "".join(f"axis == {axis} ? {answer} : " for axis, answer in enumerate(answers))
    return f"VSIZE_T virtual_{name}(uint axis) {{ return {choices}{beyond}; }}\n"
