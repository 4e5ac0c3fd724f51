import numpy as np

_CTYPES = {
    "bool": "bool",
    "int8": "char",
    "uint8": "unsigned char",
    "int16": "short",
    "uint16": "unsigned short",
    "int32": "int",
    "uint32": "unsigned int",
    "int64": "long",
    "uint64": "unsigned long",
    "float16": "half",
    "float32": "float",
    "float64": "double",
    "complex64": "float2",
    "complex128": "double2",
}


def normalize_type(dtype):
    """The `numpy.dtype` that this stands for."""
    return np.dtype(dtype)


def normalize_types(dtypes):
    """`normalize_type` of each."""
    return [np.dtype(dtype) for dtype in dtypes]


def is_complex(dtype):
    """Whether it is complex."""
    return np.dtype(dtype).kind == "c"


def is_double(dtype):
    """Whether it is float64 or complex128."""
    return np.dtype(dtype).name in ("float64", "complex128")


def is_integer(dtype):
    """Whether it is an integer type."""
    return np.dtype(dtype).kind in "iu"


def is_real(dtype):
    """Whether it is a float type."""
    return np.dtype(dtype).kind == "f"


def _widened(dtype):
    """Reikna computes with no signed integer or float of less than 32 bits."""
    return np.dtype(dtype.kind + "4") if dtype.kind in "if" and dtype.itemsize < 4 else dtype


def result_type(*dtypes):
    """NumPy's common type, but of at least 32 bits if it is signed."""
    return _widened(np.result_type(*normalize_types(dtypes)))


def min_scalar_type(val):
    """The smallest type that holds the number, but of at least 32 bits if it is signed."""
    number = np.asarray(val).item()
    if isinstance(number, bool):
        return np.dtype(bool)
    if isinstance(number, int):
        names = ["uint8", "uint16", "uint32", "uint64"] if number >= 0 else ["int32", "int64"]
        return np.dtype(next((name for name in names if np.iinfo(name).min <= number <= np.iinfo(name).max), float))
    is_wide = np.isfinite(number) and max(abs(number.real), abs(number.imag)) > float(np.finfo(np.float32).max)
    part = np.dtype(np.float64 if is_wide else np.float32)
    return complex_for(part) if isinstance(number, complex) else part


def detect_type(val):
    """The type of a NumPy value, or the smallest that holds a Python number."""
    return _widened(val.dtype) if hasattr(val, "dtype") else min_scalar_type(val)


def complex_for(dtype):
    """The complex type with parts of this type."""
    return np.result_type(np.dtype(dtype), np.complex64)


def real_for(dtype):
    """The type of a complex type's parts."""
    return np.dtype(np.float64 if is_double(dtype) else np.float32)


def ctype(dtype):
    """Its name in C."""
    return _CTYPES[np.dtype(dtype).name]


def ctype_module(dtype, ignore_alignment=False):
    """Its name in C."""
    return ctype(dtype)


def complex_ctr(dtype):
    """The C that makes a complex number from the two parts in brackets after it."""
    return f"COMPLEX_CTR({ctype(dtype)})"


def zero_ctr(dtype):
    """Its zero in C."""
    return f"{complex_ctr(dtype)}(0, 0)" if is_complex(dtype) else "0"


def cast(dtype):
    """A function that converts a number to this type."""
    return lambda val: np.asarray(val).astype(dtype)[()]


def c_constant(val, dtype=None):
    """A number or an array as C writes it."""
    dtype = detect_type(val) if dtype is None else np.dtype(dtype)
    if np.ndim(val) > 0:
        return "{" + ", ".join(c_constant(each, dtype) for each in val) + "}"
    val = cast(dtype)(val)
    if is_complex(dtype):
        return f"{complex_ctr(dtype)}({c_constant(val.real)}, {c_constant(val.imag)})"
    if not is_real(dtype):
        return str(int(val)) + {"int64": "L", "uint64": "UL"}.get(dtype.name, "")
    if not np.isfinite(val):
        return "NAN" if np.isnan(val) else "INFINITY" if val > 0 else "-INFINITY"
    return str(val) + ("" if is_double(dtype) else "f")
