import collections
import functools

import numpy as np

_SignAndLog = collections.namedtuple("SlogdetResult", ["sign", "logabsdet"])
_Factors = collections.namedtuple("QRResult", ["Q", "R"])


def _each_matrix(compute, *arrays, square=True):
    """Gives `compute` double-precision copies of each matrix in a stack, and stacks each of its results."""
    arrays = [np.asarray(array) for array in arrays]
    first = arrays[0]
    if first.ndim < 2:
        raise np.linalg.LinAlgError(f"{first.ndim}-dimensional array given. Array must be at least two-dimensional")
    if square and first.shape[-1] != first.shape[-2]:
        raise np.linalg.LinAlgError("Last 2 dimensions of the array must be square")
    working = np.result_type(*arrays, np.float64)
    stack = np.broadcast_shapes(*[array.shape[:-2] for array in arrays])
    arrays = [np.broadcast_to(array, stack + array.shape[-2:]) for array in arrays]
    results = [compute(*[array[at].astype(working, "C") for array in arrays]) for at in np.ndindex(stack)]
    # An empty stack still needs the shapes of the results.
    columns = zip(*results or [compute(*[np.eye(*array.shape[-2:], dtype=working) for array in arrays])])
    outputs = [np.array(column)[: len(results)].reshape(stack + np.shape(column[0])).copy() for column in columns]
    if all(array.dtype in (np.float32, np.complex64) for array in arrays):
        outputs = [output.astype(np.complex64 if output.dtype.kind == "c" else np.float32) for output in outputs]
    return [output[()] for output in outputs]


def _eliminate(rows):
    """Makes the leading square upper triangular by Gaussian elimination. Gives the sign of the row exchanges."""
    sign = 1.0
    for k in range(len(rows)):
        pivot = k + abs(rows[k:, k]).argmax()
        if pivot != k:
            rows[[k, pivot]] = rows[[pivot, k]]
            sign = -sign
        if rows[k, k] != 0:
            rows[k + 1 :, k + 1 :] -= rows[k + 1 :, k, None] / rows[k, k] * rows[k, k + 1 :]
    return sign


def _solve(a, b):
    n, rows = len(a), np.concatenate([a, b], 1)
    _eliminate(rows)
    if not rows.diagonal().all():
        raise np.linalg.LinAlgError("Singular matrix")
    x = rows[:, n:].copy()
    for k in reversed(range(n)):
        x[k] = (x[k] - rows[k, k + 1 : n] @ x[k + 1 :]) / rows[k, k]
    return [x]


def solve(a, b):
    """The `x` for which `a @ x` is `b`."""
    if np.ndim(b) == 1:
        return solve(a, np.reshape(b, (-1, 1)))[..., 0]
    if np.ndim(a) > 1 and np.shape(a)[-1] != np.shape(b)[-2]:
        raise ValueError(f"solve: `b` has {np.shape(b)[-2]} rows, but `a` has {np.shape(a)[-1]} columns")
    return np._like(b, _each_matrix(_solve, a, b)[0])


def inv(a):
    """The inverse."""
    return np._like(a, _each_matrix(lambda matrix: _solve(matrix, np.eye(len(matrix))), a)[0])


def _sign_and_log(matrix):
    sign = _eliminate(matrix)
    with np.errstate(divide="ignore"):
        return sign * np.sign(matrix.diagonal()).prod() + 0.0, np.log(abs(matrix.diagonal())).sum()


def slogdet(a):
    """The sign of the determinant, and the logarithm of its size."""
    return _SignAndLog(*_each_matrix(_sign_and_log, a))


def det(a):
    """The determinant."""

    def compute(matrix):
        sign, size = _sign_and_log(matrix)
        return [sign * np.exp(size)]

    return _each_matrix(compute, a)[0]


def _cholesky(a):
    lower = np.zeros_like(a)
    for k in range(len(a)):
        column = a[k:, k] - lower[k:, :k] @ lower[k, :k].conj()
        if not column[0].real > 0:
            raise np.linalg.LinAlgError("Matrix is not positive definite")
        lower[k:, k] = column / np.sqrt(column[0].real)
    return [lower]


def cholesky(a, *, upper=False):
    """The lower triangular `L` for which `L @ L.T` is `a`."""
    return cholesky(np.conj(a).mT).conj().mT if upper else np._like(a, _each_matrix(_cholesky, a)[0])


def _householder(r):
    q = np.eye(len(r), dtype=r.dtype)
    for k in range(min(r.shape)):
        head, v = r[k, k], r[k:, k].copy()
        if v[1:].any() or head.imag:
            beta = -np.copysign(norm(v), head.real)
            v[0] -= beta
            v /= v[0]
            tau = (beta - head) / beta
            r[k:, k:] -= np.outer(tau.conj() * v, v.conj() @ r[k:, k:])
            q[:, k:] -= np.outer(q[:, k:] @ v, tau * v.conj())
    return q, np.triu(r)


def qr(a, mode="reduced"):
    """An orthonormal `Q` and an upper triangular `R` whose product is `a`."""
    if mode not in ("reduced", "complete", "r"):
        raise ValueError(f"Unrecognized mode '{mode}'")
    q, r = _each_matrix(_householder, a, square=False)
    kept = None if mode == "complete" else min(r.shape[-2:])
    q, r = np._like(a, q[..., :kept].copy()), np._like(a, r[..., :kept, :])
    return r if mode == "r" else _Factors(q, r)


def matrix_power(a, n):
    """A square matrix to an integer power."""
    given, a, n = a, np.asarray(a), np._index(n)
    if a.ndim < 2 or a.shape[-1] != a.shape[-2]:
        raise np.linalg.LinAlgError("Last 2 dimensions of the array must be square")
    a, n = (inv(a), -n) if n < 0 else (a, n)
    result = (a if n else np.broadcast_to(np.eye(a.shape[-1], dtype=a.dtype), a.shape)).copy()
    for bit in format(n, "b")[1:]:
        result = result @ result @ a if bit == "1" else result @ result
    return np._like(given, result)


def multi_dot(arrays):
    """The product of several matrices."""
    return functools.reduce(np.dot, arrays)


def norm(x, ord=None, axis=None, keepdims=False):
    """The length of a vector, or the size of a matrix."""
    x = np.asarray(x)
    sizes, axes = abs(x if x.dtype.kind in "fc" else x.astype(float)), np._axes(axis, x.ndim)
    extreme = np.min if ord in (-1, -2, -np.inf) else functools.partial(np.max, initial=0)
    if ord is None or (ord, len(axes)) in ((2, 1), ("fro", 2)):
        return np.sqrt((sizes * sizes).sum(axes, float, keepdims=keepdims)).astype(sizes.dtype)
    if len(axes) == 1 and not isinstance(ord, str):
        if abs(ord) == np.inf:
            return extreme(sizes, axes, keepdims=keepdims)
        if ord == 0:
            return (sizes != 0).sum(axes, sizes.dtype, keepdims=keepdims)
        return (sizes**ord).sum(axes, keepdims=keepdims) ** (1 / ord)
    if len(axes) != 2:
        raise ValueError("Improper number of dimensions to norm.")
    if ord in (1, -1, np.inf, -np.inf):
        return extreme(sizes.sum(axes[abs(ord) != 1], keepdims=True), axes, keepdims=keepdims)
    if ord not in (2, -2, "nuc"):
        raise ValueError("Invalid norm order for matrices.")
    result = (np.sum if ord == "nuc" else extreme)(np.linalg.svdvals(np.moveaxis(x, axes, (-2, -1))), -1)
    return np.expand_dims(result, axes) if keepdims else result
