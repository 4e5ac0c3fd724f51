class tqdm:
    """Gives the items of an iterable, and draws no bar."""

    def __init__(self, iterable=None, desc=None, total=None, **options):
        self.iterable, self.total, self.n = iterable, total, 0

    def __iter__(self):
        return iter(self.iterable)

    def __len__(self):
        return len(self.iterable) if self.total is None else self.total

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        return None

    def update(self, n=1):
        self.n += n

    def close(self, *args, **kwargs):
        pass

    set_description = set_postfix = refresh = close
    write = staticmethod(print)


def trange(*args, **options):
    """`tqdm(range(...))`."""
    return tqdm(range(*args), **options)
