import math
from bisect import bisect_right
from itertools import accumulate
from operator import index
from random import _Twister


class Random:
    """A generator with a stream of its own, and the module's functions as methods."""

    def __init__(self, x=None):
        self.seed(x)

    def seed(self, a=None):
        self._twister = _Twister(hash(a) % 2**64 if isinstance(a, float) else a)
        self._spare_normal = None

    def random(self):
        return self._twister.random()

    def getrandbits(self, k):
        return self._twister.getrandbits(k)

    def _below(self, bound):
        while (drawn := self._twister.getrandbits(bound.bit_length())) >= bound:
            pass
        return drawn

    def randrange(self, start, stop=None, step=1):
        start, stop = (0, index(start)) if stop is None else (index(start), index(stop))
        count = -((start - stop) // step)
        if count <= 0:
            raise ValueError("empty range for randrange()")
        return start + step * self._below(count)

    def randint(self, a, b):
        return self.randrange(a, b + 1)

    def choice(self, seq):
        if len(seq) == 0:
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._below(len(seq))]

    def choices(self, population, weights=None, *, cum_weights=None, k=1):
        bounds = cum_weights if weights is None else list(accumulate(weights))
        if bounds is None:
            return [population[int(self.random() * len(population))] for _ in range(k)]
        if len(bounds) != len(population):
            raise ValueError("The number of weights does not match the population")
        return [population[bisect_right(bounds, self.random() * bounds[-1], 0, len(bounds) - 1)] for _ in range(k)]

    def shuffle(self, x):
        for last in range(len(x) - 1, 0, -1):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(self, population, k):
        size, chosen = len(population), {}
        if not 0 <= k <= size:
            raise ValueError("Sample larger than population or is negative")
        # The stream depends on which way is taken, so the sizes at which they change are CPython's.
        if size > 21 + (4 ** math.ceil(math.log(3 * k, 4)) if k > 5 else 0):
            while len(chosen) < k:
                chosen[self._below(size)] = None
        else:
            pool = list(range(size))
            while len(chosen) < k:
                position = self._below(len(pool))
                chosen[pool[position]] = None
                pool[position] = pool[-1]
                pool.pop()
        return [population[position] for position in chosen]

    def uniform(self, a, b):
        return a + (b - a) * self.random()

    def expovariate(self, lambd=1.0):
        return -math.log(1.0 - self.random()) / lambd

    def gauss(self, mu=0.0, sigma=1.0):
        normal, self._spare_normal = self._spare_normal, None
        if normal is None:
            angle, radius = self.random() * math.tau, math.sqrt(-2.0 * math.log(1.0 - self.random()))
            normal, self._spare_normal = math.cos(angle) * radius, math.sin(angle) * radius
        return mu + normal * sigma

    def normalvariate(self, mu=0.0, sigma=1.0):
        # Kinderman and Monahan's ratio of uniforms.
        while True:
            top, bottom = self.random(), 1.0 - self.random()
            normal = 4 * math.exp(-0.5) / math.sqrt(2.0) * (top - 0.5) / bottom
            if normal * normal / 4.0 <= -math.log(bottom):
                return mu + normal * sigma


_shared = Random()
choice = _shared.choice
choices = _shared.choices
expovariate = _shared.expovariate
gauss = _shared.gauss
getrandbits = _shared.getrandbits
normalvariate = _shared.normalvariate
randint = _shared.randint
random = _shared.random
randrange = _shared.randrange
sample = _shared.sample
seed = _shared.seed
shuffle = _shared.shuffle
uniform = _shared.uniform
