from abc import ABC, abstractmethod
import numbers
class Shape(ABC):
    @abstractmethod
    def area(self): ...
class Square(Shape):
    def __init__(self, side):
        self.side = side
    def area(self):
        return self.side**2
try:
    Shape()
except TypeError as error:
    print(error, Square(3).area(), isinstance(2, numbers.Integral), isinstance(2.5, numbers.Integral))
