"""The sizes of a launch."""

import operator


class Range(tuple):
    """The number of work-items along each of one to three dimensions."""

    def __new__(cls, dim0: int, dim1: int | None = None, dim2: int | None = None) -> "Range":
        sizes = [dim0, dim1, dim2][: 3 if dim2 is not None else 2 if dim1 is not None else 1]
        return tuple.__new__(cls, [operator.index(size) for size in sizes])

    def get(self, index: int) -> int:
        return self[index]

    def size(self) -> int:
        product = 1
        for size in self:
            product *= size
        return product

    @property
    def ndim(self) -> int:
        return len(self)

    @property
    def dim0(self) -> int:
        return self[0]

    @property
    def dim1(self) -> int:
        return self[1] if len(self) > 1 else -1

    @property
    def dim2(self) -> int:
        return self[2] if len(self) > 2 else -1


class NdRange:
    """All the work-items, and those of one group."""

    def __init__(self, global_size: tuple, local_size: tuple) -> None:
        for size in (global_size, local_size):
            if not isinstance(size, (tuple, list)):
                raise TypeError(f"an NdRange is made of two Ranges or tuples; write `Range({size!r})`")
        self.global_range = Range(*global_size)
        self.local_range = Range(*local_size)

    def get_global_range(self) -> Range:
        return self.global_range

    def get_local_range(self) -> Range:
        return self.local_range

    def __eq__(self, other: object) -> bool:
        return isinstance(other, NdRange) and repr(self) == repr(other)

    def __repr__(self) -> str:
        return f"({tuple(self.global_range)}, {tuple(self.local_range)})"
