import math

import numpy as np


def dot(a, b, out=None):
    """The sum of products over the last axis of `a` and the last but one of `b`."""
    if not np.ndim(a) or not np.ndim(b):
        return np.multiply(np.asarray(a), np.asarray(b), out=out)
    left, right = np.shape(a), np.shape(b)
    axis = max(len(right) - 2, 0)
    if left[-1] != right[axis]:
        shapes = " and ".join(str(shape).replace(" ", "") for shape in (left, right))
        raise ValueError(f"shapes {shapes} not aligned: {left[-1]} (dim {len(left) - 1}) != {right[axis]} (dim {axis})")
    return np.matmul(a, b, out) if len(right) <= 2 else np._deliver(tensordot(a, b, (-1, -2)), out)


def vdot(a, b):
    """The dot product of flattened arrays, the first one conjugated."""
    return dot(np.ravel(a).conj(), np.ravel(b))


def vecdot(x1, x2, *, axis=-1):
    """Dot products along an axis, the first array conjugated."""
    return (np.moveaxis(x1, axis, -1).conj()[..., None, :] @ np.moveaxis(x2, axis, -1)[..., None])[..., 0, 0][()]


def matvec(x1, x2):
    """Each matrix of a stack times its vector."""
    return np.matmul(x1, np.expand_dims(x2, -1))[..., 0]


def inner(a, b):
    """The sum of products over the last axes."""
    return tensordot(a, b, (-1, -1))[()] if np.ndim(a) and np.ndim(b) else dot(a, b)


def outer(a, b, out=None):
    """The product of every pair."""
    return np.multiply(np.ravel(a)[:, None], np.ravel(b), out=out)


def tensordot(a, b, axes=2):
    """The sum of products over pairs of axes."""
    a, b = np.asarray(a), np.asarray(b)
    mine, theirs = axes if np.iterable(axes) else (range(-axes, 0), range(axes))
    mine, theirs = np._axes(mine, a.ndim), np._axes(theirs, b.ndim)
    if [a.shape[axis] for axis in mine] != [b.shape[axis] for axis in theirs]:
        raise ValueError("shape-mismatch for sum")
    a, b = np.moveaxis(a, mine, range(-len(mine), 0)), np.moveaxis(b, theirs, range(len(theirs)))
    rows, depth, columns = a.shape[: a.ndim - len(mine)], math.prod(b.shape[: len(mine)]), b.shape[len(mine) :]
    return (a.reshape(math.prod(rows), depth) @ b.reshape(depth, math.prod(columns))).reshape(rows + columns)


def kron(a, b):
    """The Kronecker product."""
    axes = max(np.ndim(a), np.ndim(b))
    a, b = np.array(a, ndmin=axes), np.array(b, ndmin=axes)
    blocks = np.expand_dims(a, tuple(range(1, 2 * axes, 2))) * np.expand_dims(b, tuple(range(0, 2 * axes, 2)))
    return blocks.reshape([m * n for m, n in zip(a.shape, b.shape)])


def cross(a, b, *, axis=-1):
    """The cross product of vectors of three components, or two."""
    a, b = np.moveaxis(a, axis, 0), np.moveaxis(b, axis, 0)
    if len(a) == len(b) == 2:
        return np.asarray(a[0] * b[1] - a[1] * b[0])
    if not {len(a), len(b)} <= {2, 3}:
        raise ValueError("incompatible dimensions for cross product (dimension must be 2 or 3)")
    a, b = [[*vector, np.zeros_like(vector[0])] for vector in (a, b)]
    return np.stack([a[i] * b[j] - a[j] * b[i] for i, j in ((1, 2), (2, 0), (0, 1))], axis)


def trace(a, offset=0, axis1=0, axis2=1, dtype=None):
    """The sum of a diagonal."""
    return np.diagonal(np.asarray(a), offset, axis1, axis2).sum(-1, dtype)


def convolve(a, v, mode="full"):
    """The convolution of two vectors: 'full', 'same' or 'valid'."""
    a, v = np.atleast_1d(a, v)
    a, v = (v, a) if len(v) > len(a) else (a, v)
    if a.ndim > 1 or v.ndim > 1:
        raise ValueError("object too deep for desired array")
    if not v.size:
        raise ValueError("v cannot be empty")
    spans = {"full": (0, len(a) + len(v) - 1), "same": ((len(v) - 1) // 2, len(a))}
    spans["valid"] = (len(v) - 1, len(a) - len(v) + 1)
    if mode not in spans:
        raise ValueError(f"mode must be one of 'valid', 'same', or 'full' (got {mode!r})")
    result = np.zeros(spans["full"][1], np.result_type(a, v))
    for shift, weight in enumerate(v):
        result[shift : shift + len(a)] += weight * a
    start, count = spans[mode]
    return result[start : start + count]


def correlate(a, v, mode="valid"):
    """The cross-correlation of two vectors."""
    if len(v) > len(a):
        return correlate(v, a, mode)[::-1].conj()
    return convolve(a, np.asarray(v).conj()[::-1], mode)


def einsum(subscripts, *operands, out=None, dtype=None, optimize=False):
    """Sums of products in Einstein's notation. Operands are contracted from left to right."""
    inputs, arrow, output = subscripts.replace(" ", "").partition("->")
    operands, inputs = [np.asarray(operand, dtype) for operand in operands], inputs.split(",")
    if len(inputs) != len(operands):
        raise ValueError("einstein sum subscripts string does not have one part for each operand")
    spare = [operand.ndim - len(term) + 3 if "..." in term else 0 for term, operand in zip(inputs, operands)]
    unnamed = "0123456789"[: max(spare)]
    inputs = [term.replace("...", unnamed[len(unnamed) - count :]) for term, count in zip(inputs, spare)]
    letters = "".join(inputs)
    if not arrow:
        output = "..." + "".join(sorted(x for x in letters if letters.count(x) == 1 and x not in unnamed))
    output = output.replace("...", unnamed)
    if any(letter not in letters or output.count(letter) > 1 for letter in output):
        raise ValueError("einstein sum subscripts string has an output subscript that is repeated or in no input")
    result, held = np.ones((), np.result_type(*operands)), ""
    for number, (term, operand) in enumerate(zip(inputs, operands)):
        if len(term) != operand.ndim:
            raise ValueError(f"einstein sum subscripts string does not match the axes of operand {number}")
        for letter in set(term):
            while term.count(letter) > 1:
                if operand.shape[term.index(letter)] != operand.shape[term.rindex(letter)]:
                    np._warn_of_refusal(f"one label, {letter!r}, for axes of different lengths")
                operand = operand.diagonal(0, term.index(letter), term.rindex(letter))
                term = "".join(x for at, x in enumerate(term) if at not in (term.index(letter), term.rindex(letter)))
                term += letter
        if len(operands) == 1 and len(term) == len(output) > 0 and out is None:
            # With nothing to sum, the result is a view.
            view = operand.transpose([term.index(letter) for letter in output])
            view.setflags(write=operands[0].flags.writeable)
            return view
        result, held = _contract(result, held, operand, term, output + "".join(inputs[number + 1 :]))
    return np._deliver(result.transpose([held.index(letter) for letter in output]), out)


def _contract(a, left, b, right, needed):
    """Multiplies two labelled arrays, and sums over each label that is not needed later."""
    lengths = {x: max(a.shape[left.index(x)] if x in left else 0, b.shape[at]) for at, x in enumerate(right)}
    lengths = dict(zip(left, a.shape)) | lengths
    stack = [x for x in left if x in right and x in needed]
    rows, columns = [x for x in left if x not in right], [x for x in right if x not in left and x in needed]
    summed = [x for x in right if x not in needed]

    def grouped(array, labels, *groups):
        order = [x for group in groups for x in group]
        array = array.transpose([labels.index(x) for x in order if x in labels])
        array = np.expand_dims(array, [at for at, x in enumerate(order) if x not in labels])
        array = np.broadcast_to(array, [lengths[x] for x in order])
        return array.reshape([math.prod(lengths[x] for x in group) for group in groups])

    product = grouped(a, left, stack, rows, summed) @ grouped(b, right, stack, summed, columns)
    return product.reshape([lengths[x] for x in stack + rows + columns]), "".join(stack + rows + columns)
