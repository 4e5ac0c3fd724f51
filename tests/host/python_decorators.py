import functools
def repeat(times):
    def decorate(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs):
            wrapper.calls += 1
            return [function(*args, **kwargs) for _ in range(times)]
        wrapper.calls = 0
        return wrapper
    return decorate
@repeat(2)
@repeat(3)
def double(x: int) -> int:
    """Twice x."""
    return 2 * x
print(double(x=1), double.calls, double.__wrapped__.calls, double.__name__, double.__doc__)
