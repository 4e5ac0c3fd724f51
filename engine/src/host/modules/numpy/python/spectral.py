import collections

import numpy as np

_Symmetric = collections.namedtuple("EighResult", ["eigenvalues", "eigenvectors"])
_General = collections.namedtuple("EigResult", ["eigenvalues", "eigenvectors"])
_Singular = collections.namedtuple("SVDResult", ["U", "S", "Vh"])
_EPSILON = 2.0**-52
_SWEEPS = 60


def _rounds(n):
    """Every pair of indices, in rounds within which no two pairs share one."""
    seats = list(range(n + n % 2))
    for _ in seats[1:]:
        pairs = [(p, q) for p, q in zip(seats[: len(seats) // 2], seats[::-1]) if p < n and q < n]
        if pairs:
            yield np.array(pairs).T
        seats.insert(1, seats.pop())


def _rotation(first, second, cross, negligible):
    """Jacobi's rotations of pairs of rows that remove `cross`, or None if there is none to remove."""
    size = abs(cross)
    matters = size > negligible
    if not matters.any():
        return None
    size = np.where(matters, size, 1.0)
    ratio = (second - first).real / (2 * size)
    tangent = matters * np.copysign(1.0, ratio) / (abs(ratio) + np.hypot(1.0, ratio))
    cosine = 1 / np.hypot(1.0, tangent)
    return cosine[:, None], (cosine * tangent * cross / size)[:, None]


def _rotate(rows, p, q, cosine, sine):
    rows[p], rows[q] = cosine * rows[p] - sine * rows[q], sine.conj() * rows[p] + cosine * rows[q]


def _sweep(n, rotate_pairs):
    for _ in range(_SWEEPS):
        if not sum(bool(rotate_pairs(p, q)) for p, q in _rounds(n)):
            return
    raise np.linalg.LinAlgError("The iteration did not converge")


def _finite(a):
    if not np.isfinite(a).all():
        raise np.linalg.LinAlgError("Array must not contain infs or NaNs")
    return a


def _scaled(decompose, place):
    """Decomposes a matrix near size 1, where squares neither overflow nor vanish. `place` numbers its values."""

    def compute(a):
        scale = 2.0 ** max(int(np.frexp(abs(_finite(a)).max(initial=0))[1]) - 1, -1022)
        factors = list(decompose(a / scale))
        factors[place] = factors[place] * scale
        return factors

    return compute


def _eigh(a):
    a = _finite(np.tril(a, -1) + np.tril(a, -1).conj().T + np.diag(a.diagonal().real))
    rows, negligible = np.eye(len(a), dtype=a.dtype), _EPSILON * abs(a).max(initial=0)

    def rotate_pairs(p, q):
        rotation = _rotation(a[p, p], a[q, q], a[p, q], negligible)
        if rotation:
            _rotate(a, p, q, *rotation)
            _rotate(a.T, p, q, rotation[0], rotation[1].conj())
            _rotate(rows, p, q, *rotation)
        return rotation

    _sweep(len(a), rotate_pairs)
    order = a.diagonal().real.argsort()
    return a.diagonal().real[order], rows[order].conj().T


def eigh(a, UPLO="L"):
    """The rising eigenvalues and the eigenvectors of a symmetric matrix."""
    values, vectors = np.linalg._each_matrix(_eigh, a if UPLO.upper() == "L" else np.conj(a).mT)
    return _Symmetric(values, np._like(a, vectors))


def eigvalsh(a, UPLO="L"):
    """The rising eigenvalues of a symmetric matrix."""
    return eigh(a, UPLO)[0]


def _svd(a, full):
    if a.shape[0] > a.shape[1]:
        u, values, vh = _svd(a.conj().T.copy(), full)
        return vh.conj().T, values, u.conj().T
    turns, floor = np.eye(len(a), dtype=a.dtype), (_EPSILON * np.linalg.norm(a)) ** 2

    def rotate_pairs(p, q):
        first, second, cross = [(a[i] * a[j].conj()).sum(1) for i, j in ((p, p), (q, q), (p, q))]
        rotation = _rotation(first, second, cross, np.maximum(4 * _EPSILON * np.sqrt(abs(first * second)), floor))
        if rotation:
            _rotate(a, p, q, *rotation)
            _rotate(turns, p, q, *rotation)
        return rotation

    _sweep(len(a), rotate_pairs)
    values = np.linalg.norm(a, axis=1)
    order = (-values).argsort()
    values, rows = values[order], a[order]
    if full and len(a) < a.shape[1] or values.min(initial=1) <= 1e-8 * values.max(initial=0):
        # The rows alone are too few, or too short, to give a basis.
        basis, triangle = np.linalg.qr(rows.T, "complete" if full else "reduced")
        basis[:, : len(a)] *= np.where(triangle.diagonal().real < 0, -1, 1)
        return turns[order].conj().T, values, basis.T
    return turns[order].conj().T, values, rows / values[:, None]


def svd(a, full_matrices=True, compute_uv=True, hermitian=False):
    """`U`, the falling singular values `S`, and `Vh`, for which `U * S @ Vh` is `a`."""
    compute = _scaled(lambda matrix: _svd(matrix, full_matrices and compute_uv), 1)
    u, values, vh = np.linalg._each_matrix(compute, a, square=False)
    return _Singular(np._like(a, u), values, np._like(a, vh)) if compute_uv else values


def svdvals(x):
    """The falling singular values."""
    return svd(x, compute_uv=False)


def matrix_rank(A, tol=None):
    """How many singular values are not negligible."""
    values = svdvals(np.atleast_2d(A))
    if tol is None:
        tol = values.max(-1, initial=0) * max(np.shape(A)[-2:]) * np.finfo(values.dtype).eps
    return np.count_nonzero(values > np.expand_dims(tol, -1), -1)


def cond(x, p=None):
    """The condition number."""
    if p in (None, 2, -2):
        values = svdvals(x)[..., :: -1 if p == -2 else 1]
        with np.errstate(all="ignore"):
            return np.where(values.any(-1), values[..., 0] / values[..., -1], np.inf)[()]
    return np.linalg.norm(x, p, (-2, -1)) * np.linalg.norm(np.linalg.inv(x), p, (-2, -1))


def _pseudo_inverse(a, cutoff):
    u, values, vh = svd(np.asarray(a), False)
    kept = values > cutoff * values[..., :1]
    return vh.conj().mT * (kept / np.where(kept, values, 1))[..., None, :] @ u.conj().mT, values, kept


def pinv(a, rcond=None):
    """The pseudo-inverse."""
    return np._like(a, _pseudo_inverse(a, 1e-15 if rcond is None else np.expand_dims(rcond, -1))[0])


def lstsq(a, b, rcond=None):
    """The least-squares solution, the squared residuals, the rank and the singular values."""
    a, b = np.asarray(a), np.asarray(b)
    a = a.astype(np.result_type(a, b.real))
    if a.ndim != 2 or len(a) != len(b):
        raise np.linalg.LinAlgError("Incompatible dimensions")
    cutoff = _EPSILON * max(a.shape) if rcond is None else _EPSILON if rcond < 0 else rcond
    inverse, values, kept = _pseudo_inverse(a, cutoff)
    x, rank = inverse @ b, kept.sum(dtype=np.int32)
    residuals = np.atleast_1d((abs(b - a @ x) ** 2).sum(0))
    return x, residuals if len(a) > rank == a.shape[1] else residuals[:0], rank, values


def _schur(t):
    """Makes `t` upper triangular by shifted QR steps, and gives the change of basis."""
    basis, negligible = np.eye(len(t), dtype=complex), 4 * _EPSILON * np.linalg.norm(t)
    for n in range(len(t), 1, -1):
        for step in range(1, 10 * _SWEEPS):
            if abs(t[n - 1, : n - 1]).max() <= negligible:
                break
            (a, b), (c, d) = t[n - 2 : n, n - 2 : n]
            root = np.sqrt((a - d) ** 2 / 4 + b * c)
            shift = min((a + d) / 2 + root, (a + d) / 2 - root, key=lambda value: abs(value - d))
            # An odd shift now and then breaks a cycle.
            shift += 0 if step % 10 else abs(t[n - 1, : n - 1]).max() * (0.6 + 0.3j)
            q = np.linalg.qr(t[:n, :n] - shift * np.eye(n))[0]
            t[:n] = q.conj().T @ t[:n]
            t[:n, :n], basis[:, :n] = t[:n, :n] @ q, basis[:, :n] @ q
        else:
            raise np.linalg.LinAlgError("Eigenvalues did not converge")
    return basis


def _eig(a):
    t = a.astype(complex)
    basis, values, vectors = _schur(t), t.diagonal().copy(), np.eye(len(a), dtype=complex)
    floor = max(_EPSILON * np.linalg.norm(a), 1e-300)
    for k in reversed(range(len(a) - 1)):
        gaps = values[k + 1 :] - values[k]
        vectors[k, k + 1 :] = t[k, k + 1 :] @ vectors[k + 1 :, k + 1 :] / np.where(abs(gaps) < floor, floor, gaps)
    vectors = basis @ vectors
    vectors /= np.linalg.norm(vectors, axis=0) * np.sign(vectors[abs(vectors).argmax(0), np.arange(len(a))])
    if a.dtype.kind == "f" and np.all(abs(values.imag) <= 64 * floor):
        return values.real, vectors.real
    return values, vectors


def eig(a):
    """The eigenvalues, in no set order, and the eigenvectors."""
    values, vectors = np.linalg._each_matrix(_scaled(_eig, 0), a)
    return _General(values, np._like(a, vectors))


def eigvals(a):
    """The eigenvalues, in no set order."""
    return eig(a)[0]
