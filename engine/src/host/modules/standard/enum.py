class auto:
    """Stands for the next integer."""


class Enum:
    """A base for classes whose attributes are named constants."""

    def __init_subclass__(cls):
        members, last = {}, 0
        for name, value in vars(cls).items():
            if name.startswith("_") or callable(value) or isinstance(value, (property, staticmethod, classmethod)):
                continue
            last = value = last + 1 if isinstance(value, auto) else value
            member = next((each for each in members.values() if each.value == value), None)
            if member is None:
                member = members[name] = object.__new__(cls, value)
                member.name, member.value = name, value
            setattr(cls, name, member)
        cls.__members__ = members

    def __new__(cls, value):
        for member in cls:
            if member is value or member.value == value:
                return member
        raise ValueError(f"{value!r} is not a valid {cls.__name__}")

    def __class_getitem__(cls, name):
        return cls.__members__[name]

    def __repr__(self):
        return f"<{type(self).__name__}.{self.name}: {self.value!r}>"

    def __str__(self):
        return f"{type(self).__name__}.{self.name}"


class IntEnum(int, Enum):
    """An `Enum` whose members are integers."""

    def __str__(self):
        return str(self.value)
