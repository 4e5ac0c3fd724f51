import math

import numpy as np


def shape(a):
    """The length of each axis."""
    return a.shape if hasattr(a, "shape") else np.asarray(a).shape


def ndim(a):
    """The number of axes."""
    return len(shape(a))


def size(a, axis=None):
    """The number of elements, or the length of one axis."""
    return math.prod(shape(a)) if axis is None else shape(a)[axis]


def matrix_transpose(x):
    """The view with its last two axes exchanged."""
    return np.swapaxes(x, -1, -2)


def rollaxis(a, axis, start=0):
    """The view with one axis moved to just before axis `start`."""
    axis, start = np._axis(axis, a.ndim), start + a.ndim if start < 0 else start
    return np.moveaxis(a, axis, start - (axis < start))


def flip(m, axis=None):
    """The view with some axes, or all, running backwards."""
    m = np.asarray(m)
    axes = np._axes(axis, m.ndim)
    return m[tuple(slice(None, None, -1 if each in axes else 1) for each in range(m.ndim))]


def flipud(m):
    """The view upside down."""
    return flip(m, 0)


def fliplr(m):
    """The view from right to left."""
    return flip(m, 1)


def rot90(m, k=1, axes=(0, 1)):
    """The view turned anticlockwise `k` times."""
    m = np.asarray(m)[...]
    for _ in range(k % 4):
        m = flip(m, axes[1]).swapaxes(*axes)
    return m


def roll(a, shift, axis=None):
    """A copy shifted along axes; what falls off one end comes in at the other."""
    a = np.asarray(a)
    if axis is None:
        return roll(a.ravel(), shift, 0).reshape(a.shape)
    for steps, each in zip(*broadcast_arrays(np.ravel(shift), np.ravel(axis))):
        each = np._axis(each, a.ndim)
        a = np.concatenate(np.split(a, [-int(steps) % max(a.shape[each], 1)], each)[::-1], each)
    return a


def tile(A, reps):
    """The array repeated whole along each axis."""
    reps = np.ravel(reps).tolist()
    A = np.array(A, copy=None, ndmin=len(reps))
    pairs = list(zip([1] * (A.ndim - len(reps)) + reps, A.shape))
    spread = A.reshape([n for _, length in pairs for n in (1, length)])
    spread = np.broadcast_to(spread, [n for pair in pairs for n in pair])
    return spread.copy().reshape([count * length for count, length in pairs])


def repeat(a, repeats, axis=None):
    """Each element repeated."""
    a, axis = np._along(a, axis)
    repeats = np.asarray(repeats).astype(int)
    if np.any(repeats < 0):
        raise ValueError("repeats may not contain negative values.")
    if repeats.size == 1:
        before, after = a.shape[: axis + 1], a.shape[axis + 1 :]
        spread = np.broadcast_to(np.expand_dims(a, axis + 1), before + (repeats.item(),) + after)
        return spread.copy().reshape(before[:-1] + (before[-1] * repeats.item(),) + after)
    ends = np.broadcast_to(repeats, a.shape[axis]).cumsum()
    return a.take(ends.searchsorted(np.arange(repeats.sum()), "right"), axis)


def resize(a, new_shape):
    """A new array of a shape, filled with repeats of `a`."""
    a, result = np.ravel(a), np.zeros(new_shape, np.asarray(a).dtype)
    return tile(a, -(-result.size // a.size))[: result.size].reshape(result.shape) if a.size else result


def pad(array, pad_width, mode="constant", *, constant_values=0):
    """A copy with a border: 'constant', 'edge', 'wrap', 'reflect' or 'symmetric'."""
    array = np.asarray(array)
    if np.asarray(pad_width).dtype.kind != "i":
        raise TypeError("`pad_width` must be of integral type.")
    if np.any(np.less(pad_width, 0)):
        raise ValueError("index can't contain negative values")
    if mode != "constant" and np.any(constant_values):
        np._warn_of_refusal(f"`constant_values=` with mode {mode!r}")
    fills = np.broadcast_to(constant_values, (array.ndim, 2))
    for axis, widths in enumerate(np.broadcast_to(pad_width, (array.ndim, 2)).tolist()):
        n = array.shape[axis]
        if mode in ("constant", "empty"):
            shapes = [array.shape[:axis] + (width,) + array.shape[axis + 1 :] for width in widths]
            before, after = [np.zeros(each, array.dtype) for each in shapes]
            before[...], after[...] = fills[axis]
            array = np.concatenate([before, array, after], axis)
            continue
        at = np.arange(-widths[0], n + widths[1])
        if mode == "edge":
            at = at.clip(0, n - 1)
        elif mode == "wrap":
            at %= n
        elif mode == "reflect":
            at %= max(2 * n - 2, 1)
            at = np.minimum(at, 2 * n - 2 - at)
        elif mode == "symmetric":
            at %= 2 * n
            at = np.minimum(at, 2 * n - 1 - at)
        else:
            raise np._unsupported(f"`np.pad` with mode {mode!r}", "use constant, edge, wrap, reflect or symmetric")
        array = array.take(at, axis)
    return np.asarray(array, order="C")


def trim_zeros(filt, trim="fb"):
    """Without the zeros at its front and back."""
    if np.ndim(filt) != 1:
        raise np._unsupported("`np.trim_zeros` of other than one axis", "slice by the extremes of `np.nonzero(a)`")
    found = np.flatnonzero(filt)
    if not found.size:
        return filt[:0]
    return filt[found[0] if "f" in trim.lower() else 0 : found[-1] + 1 if "b" in trim.lower() else None]


def broadcast_shapes(*args):
    """The shape that these shapes broadcast to."""
    return np._common_shape([np.broadcast_to(False, each) for each in args])


def broadcast_arrays(*args):
    """Views of the arrays that all have one shape."""
    arrays = [np.asarray(array) for array in args]
    common = np._common_shape(arrays)
    return tuple(array if array.shape == common else np.broadcast_to(array, common) for array in arrays)


def _byteswap(a, inplace=False):
    parts = np.array(a, order="C", ndmin=1).reshape(-1).view(np.uint8).reshape(-1, a.dtype.alignment)
    swapped = parts[:, ::-1].flatten().view(a.dtype).reshape(a.shape)
    return np._deliver(swapped, a if inplace else None)


def packbits(a, axis=None, bitorder="big"):
    """Eight flags to a byte."""
    a, axis = np._along(a, axis)
    bits = np.moveaxis(a != 0, axis, -1)
    bits = pad(bits, [(0, 0)] * (a.ndim - 1) + [(0, -a.shape[axis] % 8)]).reshape(bits.shape[:-1] + (-1, 8))
    return np.moveaxis((bits << _bit_places(bitorder)).sum(-1, np.uint8), -1, axis)


def unpackbits(a, axis=None, count=None, bitorder="big"):
    """Each byte as eight elements."""
    a, axis = np._along(a, axis)
    if a.dtype != np.uint8:
        raise TypeError("Expected an input array of unsigned byte data type")
    bits = np.moveaxis(a, axis, -1)[..., None] >> _bit_places(bitorder) & 1
    bits = pad(bits.reshape(bits.shape[:-2] + (-1,)), [(0, 0)] * (a.ndim - 1) + [(0, max(count or 0, 0))])
    return np.moveaxis(bits[..., :count], -1, axis)


def _bit_places(bitorder):
    return np.arange(8, dtype=np.uint8)[:: {"big": -1, "little": 1}[bitorder]]
