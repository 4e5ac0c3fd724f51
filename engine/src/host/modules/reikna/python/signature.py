import numpy as np
from reikna import helpers
from reikna.cluda import dtypes


class Type:
    """The type of a scalar, or the type, shape and layout of an array."""

    def __init__(self, dtype, shape=None, strides=None, offset=0, nbytes=None):
        self.dtype = np.dtype(dtype)
        self.shape = helpers.wrap_in_tuple(shape)
        self.size = helpers.product(self.shape)
        self.ctype = dtypes.ctype(self.dtype)
        self.strides = helpers.default_strides(self.shape, self.dtype.itemsize) if strides is None else tuple(strides)
        self.offset = offset
        self.nbytes = max(nbytes or 0, helpers.min_buffer_size(self.shape, self.dtype.itemsize, self.strides, offset))

    @classmethod
    def from_value(cls, val):
        """The type of an array or a number, or of scalars of a dtype."""
        if isinstance(val, (type, str, np.dtype)):
            return Type(val)
        if hasattr(val, "dtype") and hasattr(val, "shape"):
            return Type(val.dtype, val.shape, val.strides, getattr(val, "offset", 0), val.nbytes)
        return Type(dtypes.detect_type(val))

    @classmethod
    def padded(cls, dtype, shape, pad=0):
        """An array with `pad` unused elements on both sides of each axis."""
        shape = helpers.wrap_in_tuple(shape)
        pads = helpers.wrap_in_tuple(pad) * (1 if isinstance(pad, (tuple, list)) else len(shape))
        whole = Type(dtype, [size + 2 * each for size, each in zip(shape, pads, strict=True)])
        offset = sum(stride * each for stride, each in zip(whole.strides, pads, strict=True))
        return Type(dtype, shape, whole.strides, offset, whole.nbytes)

    def compatible_with(self, other):
        """Whether both have the same dtype, and the same layout but for leading axes of length 1."""
        return self.dtype == other.dtype and self._layout() == other._layout()

    def broadcastable_to(self, other):
        """Whether NumPy could stretch this shape to the other's."""
        pairs = zip(self.shape[::-1], other.shape[::-1], strict=False)
        return len(self.shape) <= len(other.shape) and all(own in (1, wanted) for own, wanted in pairs)

    def with_dtype(self, dtype):
        """The same shape and layout, of another dtype."""
        old, new = self.dtype.itemsize, np.dtype(dtype).itemsize
        strides = [stride // old * new for stride in self.strides]
        return Type(dtype, self.shape, strides, self.offset // old * new, self.nbytes // old * new)

    def _layout(self):
        axes = list(zip(self.shape, self.strides, strict=True))
        while axes and axes[0][0] == 1:
            axes.pop(0)
        return axes, self.offset

    def __call__(self, val):
        return dtypes.cast(self.dtype)(val)

    def __eq__(self, other):
        return isinstance(other, Type) and self.shape == other.shape and self.compatible_with(other)

    def __hash__(self):
        return hash((self.dtype, self.shape))

    def __repr__(self):
        is_packed = self.strides == helpers.default_strides(self.shape, self.dtype.itemsize)
        details = {"shape": self.shape, "strides": None if is_packed else self.strides, "offset": self.offset}
        return f"Type({self.dtype}" + "".join(f", {name}={value}" for name, value in details.items() if value) + ")"


class Annotation:
    """A parameter's type and role: "i", "o" or "io" for an array, "s" for a scalar."""

    def __init__(self, type_, role=None, constant=False):
        self.type = Type.from_value(type_)
        self.role = role or ("io" if self.type.shape else "s")
        if self.role not in ("i", "o", "io", "s") or (self.role == "s" and self.type.shape):
            raise ValueError(f"the role of {self.type} cannot be {role!r}: an array's is 'i', 'o' or 'io'")
        self.constant = constant
        self.array = self.role != "s"
        self.input = "i" in self.role
        self.output = "o" in self.role

    def __eq__(self, other):
        return isinstance(other, Annotation) and (self.type, self.role) == (other.type, other.role)

    def __hash__(self):
        return hash((self.type, self.role))

    def __repr__(self):
        return f"Annotation({self.type}, role={self.role!r})" if self.array else f"Annotation({self.type.dtype})"


class Parameter:
    """A named parameter of a computation or a transformation. A scalar may have a default."""

    class empty:
        """Stands for no default."""

    def __init__(self, name, annotation, default=empty):
        if not isinstance(annotation, Annotation):
            raise TypeError(f"the parameter '{name}' needs an Annotation, not {type(annotation).__name__}")
        if not name.isidentifier() or name.startswith("_"):
            raise ValueError(f"a parameter's name is an identifier that does not start with `_`, not {name!r}")
        if annotation.array and default is not Parameter.empty:
            raise ValueError(f"the parameter '{name}' is an array, so it cannot have a default")
        self.name, self.annotation, self.default = name, annotation, default

    def rename(self, new_name):
        """The same parameter under another name."""
        return Parameter(new_name, self.annotation, self.default)

    def __repr__(self):
        return f"{self.name}:{self.annotation}"


class Signature:
    """Parameters in order, by name."""

    def __init__(self, parameters):
        self.parameters = {}
        for parameter in parameters:
            if self.parameters.setdefault(parameter.name, parameter) is not parameter:
                raise ValueError(f"two parameters are named '{parameter.name}'")

    def _bind(self, args, kwds):
        """Each parameter's value, by name."""
        names = list(self.parameters)
        takes = f"the computation takes ({', '.join(names)})"
        if len(args) > len(names):
            raise TypeError(f"{takes}, but is given {len(args)} arguments")
        values = dict(zip(names, args, strict=False))
        for name in kwds:
            if name in values or name not in names:
                raise TypeError(f"{takes}, but '{name}' is {'given twice' if name in values else 'none of them'}")
        for name in names[len(args) :]:
            values[name] = kwds.get(name, self.parameters[name].default)
            if values[name] is Parameter.empty:
                raise TypeError(f"{takes}, but '{name}' is missing")
        return values

    def __repr__(self):
        return "(" + ", ".join(str(parameter) for parameter in self.parameters.values()) + ")"
