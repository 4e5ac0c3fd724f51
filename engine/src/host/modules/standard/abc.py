class ABCMeta:
    """Accepted as a metaclass, with no effect."""


def abstractmethod(function):
    """Marks a method that a subclass must define."""
    function.__isabstractmethod__ = True
    return function


class ABC:
    """A base whose subclasses have no instances until their abstract methods are defined."""

    def __new__(cls, *args, **kwargs):
        methods = {name: getattr(cls, name) for name in dir(cls) if name not in ("__class__", "__dict__")}
        names = [name for name, each in methods.items() if hasattr(getattr(each, "fget", each), "__isabstractmethod__")]
        if names:
            listed = f"abstract method{'s' * (len(names) > 1)} {', '.join(names)}"
            raise TypeError(f"Can't instantiate abstract class {cls.__name__} with {listed}")
        return object.__new__(cls, *args)
