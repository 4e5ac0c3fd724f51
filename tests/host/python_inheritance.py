class Base:
    def describe(self):
        return ["base"]
class Left(Base):
    def describe(self):
        return ["left"] + super().describe()
class Right(Base):
    def describe(self):
        return ["right"] + super(Right, self).describe()
class Both(Left, Right):
    pass
print(Both().describe(), [c.__name__ for c in Both.__mro__], issubclass(Both, Right), isinstance(Left(), (int, Right)), Both.__bases__)
