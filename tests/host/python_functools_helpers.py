import functools, operator
@functools.lru_cache(maxsize=None)
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
@functools.total_ordering
class Size:
    def __init__(self, n):
        self.n = n
    def __eq__(self, other):
        return self.n == other.n
    def __lt__(self, other):
        return self.n < other.n
    @functools.cached_property
    def double(self):
        print("computed")
        return self.n * 2
s = Size(2)
print(fib(80), fib.cache_info(), functools.reduce(operator.mul, range(1, 6)), functools.partial(int, base=2)("101"), s >= Size(2), s.double, s.double)
print(sorted([1, 3, 2], key=functools.cmp_to_key(lambda a, b: b - a)))
