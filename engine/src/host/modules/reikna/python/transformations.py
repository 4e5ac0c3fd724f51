from reikna import _native
from reikna.cluda import dtypes, functions
from reikna.core import Annotation, Parameter, Transformation, Type


def _transformation(outputs, inputs, scalars, code, connectors=None, **render_kwds):
    groups = [(outputs, "o"), (inputs, "i"), (scalars, "s")]
    parameters = [Parameter(name, Annotation(type_, role)) for group, role in groups for name, type_ in group.items()]
    return Transformation(parameters, _native.generated(code), render_kwds, connectors)


def _mapping(out_arr_t, arr_t, value, scalars=None, **render_kwds):
    code = "${output.store_same}(" + value + ");"
    return _transformation({"output": out_arr_t}, {"input": arr_t}, scalars or {}, code, **render_kwds)


def _real(arr_t):
    return Type(dtypes.real_for(arr_t.dtype), arr_t.shape) if dtypes.is_complex(arr_t.dtype) else arr_t


def copy(arr_t, out_arr_t=None):
    """`output = input`. The two may differ in layout."""
    out_arr_t = arr_t if out_arr_t is None else out_arr_t
    if (out_arr_t.shape, out_arr_t.dtype) != (arr_t.shape, arr_t.dtype):
        raise ValueError("'input' and 'output' of a copy need the same shape and dtype")
    return _mapping(out_arr_t, arr_t, "${input.load_same}")


def copy_broadcasted(arr_t, out_arr_t=None):
    """`output = input`, stretched as `numpy.broadcast_to` does. It connects by its output."""
    source, target = Type.from_value(arr_t), Type.from_value(arr_t if out_arr_t is None else out_arr_t)
    if source.dtype != target.dtype or not source.broadcastable_to(target):
        raise ValueError(f"'input' is {source}, which does not broadcast to 'output', {target}")
    added = len(target.shape) - len(source.shape)
    indices = ", ".join("0" if size == 1 else f"${{idxs[{added + axis}]}}" for axis, size in enumerate(source.shape))
    return _mapping(target, source, "${input.load_idx}(" + indices + ")", connectors=["output"])


def cast(arr_t, dtype):
    """`output = input`, converted to `dtype`."""
    convert = functions.cast(dtype, arr_t.dtype)
    return _mapping(Type.from_value(arr_t).with_dtype(dtype), arr_t, "${f}(${input.load_same})", f=convert)


def _with_param(function, arr_t, param_dtype):
    operation = function(arr_t.dtype, param_dtype, out_dtype=arr_t.dtype)
    return _mapping(arr_t, arr_t, "${f}(${input.load_same}, ${param})", {"param": param_dtype}, f=operation)


def _with_const(function, arr_t, param):
    dtype = dtypes.detect_type(param)
    if not hasattr(param, "dtype") and dtypes.is_double(arr_t.dtype):
        # The smallest type that holds a Python float would round it.
        dtype = dtypes.result_type(dtype, "float64")
    operation, constant = function(arr_t.dtype, dtype, out_dtype=arr_t.dtype), dtypes.c_constant(param, dtype)
    return _mapping(arr_t, arr_t, "${f}(${input.load_same}, ${param})", f=operation, param=constant)


def add_param(arr_t, param_dtype):
    """`output = input + param`."""
    return _with_param(functions.add, arr_t, param_dtype)


def add_const(arr_t, param):
    """`output = input + param`, for a fixed `param`."""
    return _with_const(functions.add, arr_t, param)


def mul_param(arr_t, param_dtype):
    """`output = input * param`."""
    return _with_param(functions.mul, arr_t, param_dtype)


def mul_const(arr_t, param):
    """`output = input * param`, for a fixed `param`."""
    return _with_const(functions.mul, arr_t, param)


def div_param(arr_t, param_dtype):
    """`output = input / param`."""
    return _with_param(functions.div, arr_t, param_dtype)


def div_const(arr_t, param):
    """`output = input / param`, for a fixed `param`."""
    return _with_const(functions.div, arr_t, param)


def split_complex(input_arr_t):
    """`real, imag = input.real, input.imag`."""
    part = _real(input_arr_t)
    code = "${input.ctype} z = ${input.load_same}; ${real.store_same}(z.x); ${imag.store_same}(z.y);"
    return _transformation({"real": part, "imag": part}, {"input": input_arr_t}, {}, code)


def combine_complex(output_arr_t):
    """`output = real + 1j * imag`."""
    part = _real(output_arr_t)
    code = "${output.store_same}(COMPLEX_CTR(${output.ctype})(${real.load_same}, ${imag.load_same}));"
    return _transformation({"output": output_arr_t}, {"real": part, "imag": part}, {}, code)


_POWER = "pow(${norm}(${input.load_same}), (${output.ctype})${order} / 2)"


def norm_const(arr_t, order):
    """`output = abs(input) ** order`, for a fixed `order`."""
    value = {1: "sqrt(${norm}(${input.load_same}))", 2: "${norm}(${input.load_same})"}.get(order, _POWER)
    return _mapping(_real(arr_t), arr_t, value, norm=functions.norm(arr_t.dtype), order=float(order))


def norm_param(arr_t):
    """`output = abs(input) ** order`."""
    return _mapping(_real(arr_t), arr_t, _POWER, {"order": _real(arr_t).dtype}, norm=functions.norm(arr_t.dtype))


def ignore(arr_t):
    """Drops an output."""
    return _transformation({}, {"input": arr_t}, {}, "")


def broadcast_const(arr_t, val):
    """`output = val`, for a fixed `val`."""
    constant = dtypes.c_constant(val, arr_t.dtype)
    return _transformation({"output": arr_t}, {}, {}, "${output.store_same}(${val});", val=constant)


def broadcast_param(arr_t):
    """`output = param`."""
    return _transformation({"output": arr_t}, {}, {"param": arr_t.dtype}, "${output.store_same}(${param});")
