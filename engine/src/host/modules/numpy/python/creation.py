import numpy as np


def linspace(start, stop, num=50, endpoint=True, retstep=False, dtype=None, axis=0):
    """`num` evenly spaced values from `start` to `stop`."""
    num = np._index(num)
    if num < 0:
        raise ValueError(f"Number of samples, {num}, must be non-negative.")
    working = np.result_type(start, stop, 1.0)
    start, stop = np.asarray(start, working), np.asarray(stop, working)
    span = stop - start
    gaps = num - 1 if endpoint else num
    step = span / gaps if gaps > 0 else np.nan
    values = np.arange(num, dtype=working).reshape((-1,) + (1,) * span.ndim)
    values = values * (step if gaps > 0 else span)
    values += start
    if endpoint and num > 1:
        values[-1] = stop
    values = np.moveaxis(values, 0, axis) if axis else values
    if dtype is not None:
        values = (np.floor(values) if np.dtype(dtype).kind in "iu" else values).astype(dtype, copy=False)
    return (values, step) if retstep else values


def logspace(start, stop, num=50, endpoint=True, base=10.0, dtype=None, axis=0):
    """`base` to evenly spaced powers."""
    if np.ndim(base):
        start, stop, base = np.broadcast_arrays(start, stop, base)
        base = np.expand_dims(base, axis)
    values = np.power(base, linspace(start, stop, num, endpoint, axis=axis))
    return values if dtype is None else values.astype(dtype)


def geomspace(start, stop, num=50, endpoint=True, dtype=None):
    """Values from `start` to `stop` with a constant ratio."""
    if np.any(np.equal(start, 0)) or np.any(np.equal(stop, 0)):
        raise ValueError("Geometric sequence cannot include zero")
    working = np.result_type(start, stop, np.float64)
    start, stop = np.asarray(start, working), np.asarray(stop, working)
    sign = np.sign(start)
    values = logspace(np.log10(start / sign), np.log10(stop / sign), num, endpoint) * sign
    values[:1] = start
    if endpoint and num > 1:
        values[-1] = stop
    return values if dtype is None else values.astype(dtype)


def eye(N, M=None, k=0, dtype=float, order="C"):
    """A matrix with ones on diagonal `k`."""
    matrix = np.zeros((N, N if M is None else M), dtype, order)
    steps = np.arange(matrix.diagonal(k).size)
    matrix[steps + max(-int(k), 0), steps + max(int(k), 0)] = 1
    return matrix


def identity(n, dtype=None):
    """The identity matrix."""
    return eye(n, dtype=dtype)


def diag(v, k=0):
    """A diagonal of a matrix, or a matrix with this diagonal."""
    v = np.asarray(v)
    if v.ndim == 2:
        return v.diagonal(k)
    if v.ndim != 1:
        raise ValueError("Input must be 1- or 2-d.")
    matrix = np.zeros((v.size + abs(k),) * 2, v.dtype)
    steps = np.arange(v.size)
    matrix[steps + max(-int(k), 0), steps + max(int(k), 0)] = v
    return matrix


def diagflat(v, k=0):
    """A matrix with the flattened values on a diagonal."""
    return diag(np.ravel(v), k)


def tri(N, M=None, k=0, dtype=float):
    """A matrix with ones on and below diagonal `k`."""
    return (np.arange(N)[:, None] + k >= np.arange(N if M is None else M)).astype(dtype)


def tril(m, k=0):
    """A copy with zeros above diagonal `k`."""
    m = np.asarray(m)
    return np.where(tri(*m.shape[-2:], k=k, dtype=bool), m, m.dtype.type(0))


def triu(m, k=0):
    """A copy with zeros below diagonal `k`."""
    m = np.asarray(m)
    return np.where(tri(*m.shape[-2:], k=int(k) - 1, dtype=bool), m.dtype.type(0), m)


def vander(x, N=None, increasing=False):
    """The powers of each value, a row each."""
    x = np.asarray(x)
    if x.ndim != 1:
        raise ValueError("x must be a one-dimensional array or sequence.")
    powers = np.arange(len(x) if N is None else N)
    return x[:, None] ** (powers if increasing else powers[::-1])


def meshgrid(*xi, copy=True, sparse=False, indexing="xy"):
    """Coordinate arrays for a grid."""
    if indexing not in ("xy", "ij"):
        raise ValueError("Valid values for `indexing` are 'xy' and 'ij'.")
    places = list(range(len(xi)))
    if indexing == "xy":
        places[:2] = places[:2][::-1]
    grids = [np.reshape(x, [-1 if axis == place else 1 for axis in range(len(xi))]) for x, place in zip(xi, places)]
    grids = grids if sparse else np.broadcast_arrays(*grids)
    return tuple(grid.copy() if copy else grid for grid in grids)


def indices(dimensions, dtype=int, sparse=False):
    """For each axis, the index along it of every element."""
    grids = meshgrid(*[np.arange(n, dtype=dtype) for n in dimensions], copy=sparse, sparse=sparse, indexing="ij")
    return grids if sparse else np.stack(grids)


def fromfunction(function, shape, *, dtype=float, **kwargs):
    """Calls `function` with the arrays of `indices(shape)`."""
    return function(*indices(shape, dtype), **kwargs)


def fromiter(iter, dtype, count=-1):
    """An array of what an iterator yields."""
    items = list(iter) if count < 0 else [item for _, item in zip(range(count), iter)]
    if len(items) < count:
        raise ValueError(f"iterator too short: Expected {count} but iterator had only {len(items)} items.")
    return np.array(items, dtype)


def ascontiguousarray(a, dtype=None):
    """The values in C order, copied only if need be."""
    return np.array(a, dtype, copy=None, order="C", ndmin=1)


def asfortranarray(a, dtype=None):
    """The values in Fortran order, copied only if need be."""
    return np.array(a, dtype, copy=None, order="F", ndmin=1)


def astype(x, dtype, *, copy=True):
    """`x.astype(dtype)`."""
    return x.astype(dtype, copy=copy)


def require(a, dtype=None, requirements=None):
    """An array with the flags named, copied only if need be."""
    flags = {flag[0].upper() for flag in requirements or ()}
    a = np.asarray(a, dtype, "F" if "F" in flags else "C" if "C" in flags else None)
    return a if all(a.flags[flag] for flag in flags - {"E"}) else a.copy("K")


def _stepped(key):
    start, step = key.start or 0, 1 if key.step is None else key.step
    if isinstance(step, complex):
        return linspace(start, key.stop, int(abs(step)))
    return np.arange(start, key.stop, step)


def _multiplied(key):
    # `arange` takes its step from its first two values, which rounds otherwise.
    axis = _stepped(key)
    return np.arange(axis.size) * key.step + (key.start or 0) if isinstance(key.step, float) else axis


class _Grid:
    def __init__(self, sparse):
        self._sparse = sparse

    def __getitem__(self, key):
        if isinstance(key, slice):
            return _stepped(key)
        axes = [_multiplied(item) for item in key]
        common = np.result_type(*axes)
        grids = meshgrid(*[axis.astype(common) for axis in axes], sparse=self._sparse, indexing="ij")
        return grids if self._sparse else np.stack(grids)


class _Joiner:
    def __init__(self, join):
        self._join = join

    def __getitem__(self, key):
        items = key if isinstance(key, tuple) else (key,)
        parts = [_stepped(item) if isinstance(item, slice) else item for item in items]
        common = np.result_type(*parts)
        return self._join([np.array(part, common, ndmin=1) for part in parts])


mgrid = _Grid(False)
ogrid = _Grid(True)
r_ = _Joiner(np.concatenate)
c_ = _Joiner(lambda parts: np.concatenate([part if part.ndim > 1 else part[:, None] for part in parts], -1))
