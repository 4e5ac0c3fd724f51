import math

import numpy as np


def _dtype_of(value):
    return np.result_type(value) if isinstance(value, (np.generic, np.ndarray, int, float)) else np.dtype(value)


class iinfo:
    """The range of an integer type."""

    def __init__(self, int_type):
        self.dtype = _dtype_of(int_type)
        self.kind, self.bits = self.dtype.kind, 8 * self.dtype.itemsize
        if self.kind not in "iu":
            raise ValueError(f"Invalid integer data type {self.kind!r}.")
        self.min = -(1 << self.bits - 1) if self.kind == "i" else 0
        self.max = self.min + (1 << self.bits) - 1

    def __repr__(self):
        return f"iinfo(min={self.min}, max={self.max}, dtype={self.dtype})"


class finfo:
    """The range and precision of a float type."""

    def __init__(self, dtype):
        given = _dtype_of(dtype)
        if given.kind not in "fc":
            raise ValueError(f"data type {given!r} not compatible with finfo")
        self.dtype = np.dtype(f"f{given.alignment}")
        self.bits = 8 * given.alignment
        self.nmant = {16: 10, 32: 23, 64: 52}[self.bits]
        self.nexp = self.iexp = self.bits - self.nmant - 1
        self.maxexp = 1 << self.nexp - 1
        self.minexp, self.machep, self.negep = 2 - self.maxexp, -self.nmant, -self.nmant - 1
        self.precision = int(self.nmant * math.log10(2))
        number = self.dtype.type
        self.eps, self.epsneg = number(2.0**self.machep), number(2.0**self.negep)
        self.max = number((2 - 2.0**self.machep) * 2.0 ** (self.maxexp - 1))
        self.min = -self.max
        self.tiny = self.smallest_normal = number(2.0**self.minexp)
        self.smallest_subnormal = number(2.0 ** (self.minexp - self.nmant))
        self.resolution = number(10.0**-self.precision)

    def __repr__(self):
        return f"finfo(resolution={self.resolution!s}, min={self.min!s}, max={self.max!s}, dtype={self.dtype})"


def issubdtype(arg1, arg2):
    """Whether one type is the other, or a kind of it."""
    first, second = [x if isinstance(x, type) and issubclass(x, np.generic) else np.dtype(x).type for x in (arg1, arg2)]
    return issubclass(first, second)


def isdtype(dtype, kind):
    """Whether a dtype is of a kind, such as 'integral' or 'real floating'."""
    if isinstance(kind, tuple):
        return any(isdtype(dtype, each) for each in kind)
    letters = {"bool": "b", "signed integer": "i", "unsigned integer": "u", "integral": "iu", "numeric": "iufc"}
    letters |= {"real floating": "f", "complex floating": "c"}
    return np.dtype(dtype).kind in letters[kind] if isinstance(kind, str) else np.dtype(dtype) == kind


def binary_repr(num, width=None):
    """An integer in binary; with a width, in two's complement."""
    num = int(num)
    if width is None:
        return format(num, "b")
    if width < (num if num >= 0 else ~num).bit_length() + (num < 0):
        raise ValueError(f"Insufficient bit width={width} provided")
    return format(num % (1 << width), f"0{width}b")
