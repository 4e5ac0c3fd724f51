def _kind(name, classes, dtype_kinds):
    def test(value):
        is_scalar = type(value).__module__ == "numpy" and type(value).__name__ != "ndarray" and hasattr(value, "dtype")
        return isinstance(value, classes) or (is_scalar and value.dtype.kind in dtype_kinds)

    return type(name, (), {"__instancecheck__": test})


Integral = _kind("Integral", int, "iu")
Real = _kind("Real", (int, float), "iuf")
Complex = _kind("Complex", (int, float, complex), "iufc")
Number = _kind("Number", (int, float, complex), "iufc")
