import math

import numpy as np


def _plain(result, size):
    return result if size is not None or np.ndim(result) else float(result)


def _size(size, *parameters):
    return size if size is not None else np.broadcast_shapes(*map(np.shape, parameters)) or None


def _shape(size):
    return np.broadcast_shapes(() if size is None else size)


def _not_negative(**parameters):
    for name, value in parameters.items():
        if np.any(np.less(value, 0)):
            raise ValueError(f"{name} < 0")


class _Distributions:
    """What `RandomState` and `Generator` share."""

    def uniform(self, low=0.0, high=1.0, size=None):
        return self._stream.draw("uniform", size, low, high)

    def normal(self, loc=0.0, scale=1.0, size=None):
        return self._stream.draw("normal", size, loc, scale)

    def exponential(self, scale=1.0, size=None):
        return self._stream.draw("exponential", size, scale)

    def standard_exponential(self, size=None):
        return self.exponential(1.0, size)

    def gamma(self, shape, scale=1.0, size=None):
        return self._stream.draw("gamma", size, shape, scale)

    def standard_gamma(self, shape, size=None):
        return self.gamma(shape, 1.0, size)

    def chisquare(self, df, size=None):
        return self.gamma(np.divide(df, 2), 2.0, size)

    def beta(self, a, b, size=None):
        return self._stream.draw("beta", size, a, b)

    def standard_t(self, df, size=None):
        return self._stream.draw("standard_t", size, df)

    def poisson(self, lam=1.0, size=None):
        return self._stream.draw("poisson", size, lam)

    def binomial(self, n, p, size=None):
        return self._stream.draw("binomial", size, n, p)

    def geometric(self, p, size=None):
        return self._stream.draw("geometric", size, p)

    def lognormal(self, mean=0.0, sigma=1.0, size=None):
        return _plain(np.exp(self.normal(mean, sigma, size)), size)

    def laplace(self, loc=0.0, scale=1.0, size=None):
        _not_negative(scale=scale)
        u = self.uniform(size=_size(size, loc, scale))
        return _plain(loc + scale * np.where(u >= 0.5, -np.log(2.0 - u - u), np.log(u + u)), size)

    def logistic(self, loc=0.0, scale=1.0, size=None):
        _not_negative(scale=scale)
        u = self.uniform(size=_size(size, loc, scale))
        return _plain(loc + scale * np.log(u / (1.0 - u)), size)

    def rayleigh(self, scale=1.0, size=None):
        _not_negative(scale=scale)
        return _plain(scale * np.sqrt(2.0 * self.exponential(size=_size(size, scale))), size)

    def weibull(self, a, size=None):
        _not_negative(a=a)
        return _plain(np.power(self.exponential(size=_size(size, a)), np.divide(1.0, a)), size)

    def gumbel(self, loc=0.0, scale=1.0, size=None):
        _not_negative(scale=scale)
        return _plain(loc - scale * np.log(-np.log(1.0 - self.uniform(size=_size(size, loc, scale)))), size)

    def pareto(self, a, size=None):
        _not_negative(a=a)
        return _plain(np.expm1(np.divide(self.exponential(size=_size(size, a)), a)), size)

    def triangular(self, left, mode, right, size=None):
        if np.any(np.greater(left, mode) | np.greater(mode, right) | np.equal(left, right)):
            raise ValueError("left <= mode <= right and left < right must hold")
        u, base = self.uniform(size=_size(size, left, mode, right)), np.subtract(right, left)
        rising, falling = np.subtract(mode, left), np.subtract(right, mode)
        below, above = left + np.sqrt(u * (rising * base)), right - np.sqrt((1.0 - u) * (falling * base))
        return _plain(np.where(u <= rising / base, below, above), size)

    def dirichlet(self, alpha, size=None):
        parts = self.gamma(alpha, size=_shape(size) + (len(alpha),))
        return parts * (1 / parts.sum(-1, keepdims=True))

    def standard_cauchy(self, size=None):
        pairs = self.normal(size=_shape(size) + (2,))
        return _plain(pairs[..., 0] / pairs[..., 1], size)

    def multivariate_normal(self, mean, cov, size=None):
        variances, axes = np.linalg.eigh(cov)
        if variances[0] < -1e-8 * variances[-1]:
            raise ValueError("covariance is not symmetric positive-semidefinite.")
        draws = self.normal(size=_shape(size) + (len(mean),))
        return mean + draws @ (axes * np.sqrt(abs(variances))).T[::-1]

    def multinomial(self, n, pvals, size=None):
        if sum(pvals[:-1]) > 1 + 1e-12:
            raise ValueError("sum(pvals[:-1]) > 1.0")
        counts = np.zeros(_shape(size) + (len(pvals),), int)
        for row in counts.reshape(-1, len(pvals)):
            left, mass = n, 1.0
            for at, p in enumerate(pvals[:-1]):
                if left:
                    row[at] = self.binomial(left, min(p / mass, 1.0))
                    left, mass = left - row[at], mass - p
            row[-1] = left
        return counts

    def bytes(self, length):
        return self._stream.integers(0, 2**32 - 1, max(-(-length // 4), 1), np.uint32).tobytes()[:length]

    def shuffle(self, x, axis=0):
        if hasattr(x, "shape"):
            x[...] = self.permutation(x, axis)
        else:
            x[:] = [x[at] for at in self._stream.permutation(len(x)).tolist()]

    def permutation(self, x, axis=0):
        if not np.ndim(x):
            return self._stream.permutation(x)
        return np.take(x, self._stream.permutation(np.shape(x)[axis]), axis)

    def choice(self, a, size=None, replace=True, p=None, axis=0):
        # One word from a list needs no array of words.
        if size is None and isinstance(a, (list, tuple)) and a and isinstance(a[0], str):
            return a[self.choice(len(a), p=p)]
        population = np.shape(a)[axis] if np.ndim(a) else int(a)
        shape = _shape(size)
        count = math.prod(shape)
        if population <= 0 and count:
            raise ValueError("a cannot be empty unless no samples are taken")
        if not replace and count > population:
            raise ValueError("Cannot take a larger sample than population when replace is False")
        if p is not None:
            picks = self._weighted(population, count, replace, p)
        elif replace:
            picks = self._stream.integers(0, population - 1, count, int)
        else:
            picks = self._distinct(population, count)
        picks = picks.reshape(shape)
        return np.take(a, picks, axis) if np.ndim(a) else int(picks) if size is None else picks

    def _weighted(self, population, count, replace, p):
        tolerance = np.finfo(np.result_type(np.asarray(p), 1.0)).eps ** 0.5
        p = np.array(p, float)
        if p.shape != (population,):
            raise ValueError("a and p must have same size")
        if np.any(p < 0):
            raise ValueError("probabilities are not non-negative")
        if not abs(p.sum() - 1) <= tolerance:
            raise ValueError("probabilities do not sum to 1")
        if not replace and np.count_nonzero(p) < count:
            raise ValueError("Fewer non-zero entries in p than size")
        picks = np.zeros(0, int)
        while len(picks) < count:
            p[picks] = 0
            totals = p.cumsum()
            drawn = (totals / totals[-1]).searchsorted(self.uniform(size=count - len(picks)), "right")
            picks = np.append(picks, drawn if replace else drawn[np.sort(np.unique(drawn, True)[1])])
        return picks

    def _integers(self, low, high, size, dtype, endpoint):
        low, high = (0, low) if high is None else (low, high)
        high = int(high) if isinstance(high, int) or not np.ndim(high) else np.asarray(high)
        return self._stream.integers(low, high if endpoint else high - 1, size, dtype)


class RandomState(_Distributions):
    """NumPy's older generator, behind `np.random.seed` and `np.random.rand`."""

    def __init__(self, seed=None):
        self.seed(seed)

    def seed(self, seed=None):
        self._stream = np.random._Stream(True, seed)

    def get_state(self):
        return ("MT19937", self._stream.copy())

    def set_state(self, state):
        self._stream = state[1].copy()

    def random(self, size=None):
        return self.uniform(size=size)

    def standard_normal(self, size=None):
        return self.normal(size=size)

    def rand(self, *shape):
        return self.uniform(size=shape or None)

    def randn(self, *shape):
        return self.normal(size=shape or None)

    def randint(self, low, high=None, size=None, dtype=int):
        drawn = self._integers(low, high, size, dtype, False)
        return dtype(drawn) if dtype in (int, bool) and isinstance(dtype, type) and np.isscalar(drawn) else drawn

    def random_integers(self, low, high=None, size=None):
        return self.randint(1, low + 1, size) if high is None else self.randint(low, high + 1, size)

    def _distinct(self, population, count):
        return self._stream.permutation(population)[:count]

    random_sample = random


class PCG64:
    """The source of a `Generator`'s bits."""

    def __init__(self, seed=None):
        self._stream = np.random._Stream(False, seed)


class Generator(_Distributions):
    """What `default_rng` gives."""

    def __init__(self, bit_generator):
        self.bit_generator = bit_generator
        self._stream = bit_generator._stream

    def _floats(self, normal, size, dtype, out):
        if out is not None and not out.flags.c_contiguous and out.flags.f_contiguous:
            self._floats(normal, size, dtype, out.T)
            return out
        size = size if out is None else out.shape
        if np.dtype(dtype) not in (np.float32, np.float64) or out is not None and out.dtype != dtype:
            raise TypeError(f"Unsupported dtype {np.dtype(dtype)!r}: it must be float32 or float64, and that of `out`")
        if np.dtype(dtype) == np.float32:
            drawn = self._stream.single(normal, size)
        else:
            drawn = self.normal(size=size) if normal else self.uniform(size=size)
        return drawn if out is None else np._deliver(drawn, out)

    def random(self, size=None, dtype=np.float64, out=None):
        return self._floats(False, size, dtype, out)

    def standard_normal(self, size=None, dtype=np.float64, out=None):
        return self._floats(True, size, dtype, out)

    def integers(self, low, high=None, size=None, dtype=np.int64, endpoint=False):
        return self._integers(low, high, size, dtype, endpoint)

    def _distinct(self, population, count):
        return self._stream.distinct(population, count)

    def __repr__(self):
        return "Generator(PCG64)"


def default_rng(seed=None):
    """A new generator."""
    return seed if isinstance(seed, Generator) else Generator(seed if isinstance(seed, PCG64) else PCG64(seed))


_global = RandomState()
seed = _global.seed
get_state = _global.get_state
set_state = _global.set_state
random = _global.random
random_sample = _global.random_sample
rand = _global.rand
randn = _global.randn
randint = _global.randint
random_integers = _global.random_integers
uniform = _global.uniform
normal = _global.normal
standard_normal = _global.standard_normal
exponential = _global.exponential
standard_exponential = _global.standard_exponential
gamma = _global.gamma
standard_gamma = _global.standard_gamma
chisquare = _global.chisquare
beta = _global.beta
standard_t = _global.standard_t
poisson = _global.poisson
binomial = _global.binomial
geometric = _global.geometric
lognormal = _global.lognormal
laplace = _global.laplace
logistic = _global.logistic
rayleigh = _global.rayleigh
weibull = _global.weibull
gumbel = _global.gumbel
pareto = _global.pareto
triangular = _global.triangular
dirichlet = _global.dirichlet
standard_cauchy = _global.standard_cauchy
multivariate_normal = _global.multivariate_normal
multinomial = _global.multinomial
bytes = _global.bytes
shuffle = _global.shuffle
permutation = _global.permutation
choice = _global.choice
ranf = _global.random
sample = _global.random
