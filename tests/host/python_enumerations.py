from enum import Enum, IntEnum, auto
class Colour(Enum):
    RED = auto()
    GREEN = auto()
class Level(IntEnum):
    LOW = 1
    HIGH = 5
print(Colour.RED, [Colour.GREEN], Colour(2).name, Colour["RED"].value, list(Colour), len(Colour), Colour.RED == 1, Level.HIGH + 1, Level.LOW < Level.HIGH, f"{Level.LOW}")
