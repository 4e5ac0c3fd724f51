import numpy as np


def _transform(a, n, axis, norm, inverse):
    a = np.asarray(a)
    lines = np.moveaxis(a, axis, -1)
    n = lines.shape[-1] if n is None else n
    if n < 1:
        raise ValueError(f"Invalid number of FFT data points ({n}) specified.")
    if norm not in (None, "backward", "ortho", "forward"):
        raise ValueError(f'Invalid norm value {norm}; should be "backward", "ortho" or "forward".')
    if n > lines.shape[-1]:
        lines = np.pad(lines, [(0, 0)] * (a.ndim - 1) + [(0, n - lines.shape[-1])])
    result = np.fft._transform_rows(lines[..., :n], inverse)
    if norm == "ortho" or inverse != (norm == "forward"):
        result.view(float)[...] *= 1 / (n**0.5 if norm == "ortho" else n)
    return np.moveaxis(result, -1, axis).astype(np.result_type(a, 1j), "C", copy=False)


def fft(a, n=None, axis=-1, norm=None):
    """The discrete Fourier transform along an axis."""
    return _transform(a, n, axis, norm, False)


def ifft(a, n=None, axis=-1, norm=None):
    """The inverse of `fft`."""
    return _transform(a, n, axis, norm, True)


def rfft(a, n=None, axis=-1, norm=None):
    """`fft` of real values, without the negative frequencies."""
    if np.iscomplexobj(a):
        raise TypeError("rfft needs real values; use `fft` for complex ones")
    whole = fft(a, n, axis, norm)
    return whole.take(np.arange(whole.shape[axis] // 2 + 1), axis)


def irfft(a, n=None, axis=-1, norm=None):
    """The inverse of `rfft`."""
    half = np.moveaxis(a, axis, -1)
    n = 2 * (half.shape[-1] - 1) if n is None else n
    # With the negative frequencies folded onto the positive ones, the real part is the answer.
    half = half[..., : n // 2 + 1] * 1.0
    half[..., 1 : (n + 1) // 2] *= 2
    return np.moveaxis(ifft(half, n, -1, norm).real, -1, axis).copy()


def _plan(a, s, axes):
    axes = list(range(-len(np.shape(a) if s is None else s), 0) if axes is None else axes)
    if s is not None and len(s) != len(axes):
        raise ValueError("Shape and axes have different lengths.")
    lengths = [None] * len(axes) if s is None else s
    return [(np.shape(a)[axis] if n == -1 else n, axis) for n, axis in zip(lengths, axes)]


def _along_each(transform, a, plan, norm):
    for n, axis in plan[::-1]:
        a = transform(a, n, axis, norm)
    return a


def fftn(a, s=None, axes=None, norm=None):
    """`fft` along several axes."""
    return _along_each(fft, a, _plan(a, s, axes), norm)


def ifftn(a, s=None, axes=None, norm=None):
    """The inverse of `fftn`."""
    return _along_each(ifft, a, _plan(a, s, axes), norm)


def rfftn(a, s=None, axes=None, norm=None):
    """`fftn` of real values."""
    *others, last = _plan(a, s, axes)
    return _along_each(fft, rfft(a, *last, norm), others, norm)


def irfftn(a, s=None, axes=None, norm=None):
    """The inverse of `rfftn`."""
    *others, last = _plan(a, s, axes)
    return irfft(_along_each(ifft, a, others, norm), *last, norm)


def fft2(a, s=None, axes=(-2, -1), norm=None):
    """`fft` along two axes."""
    return fftn(a, s, axes, norm)


def ifft2(a, s=None, axes=(-2, -1), norm=None):
    """The inverse of `fft2`."""
    return ifftn(a, s, axes, norm)


def rfft2(a, s=None, axes=(-2, -1), norm=None):
    """`fft2` of real values."""
    return rfftn(a, s, axes, norm)


def irfft2(a, s=None, axes=(-2, -1), norm=None):
    """The inverse of `rfft2`."""
    return irfftn(a, s, axes, norm)


def fftfreq(n, d=1.0):
    """The frequency of each result of `fft`."""
    return ((np.arange(n) + n // 2) % n - n // 2) * (1.0 / (n * d))


def rfftfreq(n, d=1.0):
    """The frequency of each result of `rfft`."""
    return np.arange(n // 2 + 1) * (1.0 / (n * d))


def _shifted(x, axes, direction):
    axes = np._axes(axes, np.ndim(x))
    return np.roll(x, [direction * (np.shape(x)[axis] // 2) for axis in axes], axes)


def fftshift(x, axes=None):
    """Moves frequency zero to the middle."""
    return _shifted(x, axes, 1)


def ifftshift(x, axes=None):
    """The inverse of `fftshift`."""
    return _shifted(x, axes, -1)
