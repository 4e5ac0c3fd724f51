import math

FunctionType = type(lambda: None)
GeneratorType = type(item for item in ())
MethodType = type([].append)
ModuleType = type(math)
NoneType = type(None)


class SimpleNamespace:
    """An object whose attributes are given by keyword."""

    def __init__(self, /, **attributes):
        vars(self).update(attributes)

    def __eq__(self, other):
        return isinstance(other, SimpleNamespace) and vars(self) == vars(other)

    def __repr__(self):
        return f"namespace({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"
