class ShapeError(ValueError):
    def __init__(self, shape):
        super().__init__(f"bad shape {shape}")
        self.shape = shape
class Quiet(Exception):
    def __str__(self):
        return "hush"
for error in (ShapeError((2, 3)), Quiet(1), Quiet):
    try:
        raise error
    except Exception as caught:
        print(caught, repr(caught), isinstance(caught, ValueError), getattr(caught, "shape", None))
