import warnings

from reikna import core, helpers
from reikna.cluda import api
from reikna.core import Signature, Type


class _ComputationParameter(core._Named):
    def connect(self, _trf, _tr_connector, **tr_from_comp):
        """Connects a transformation to this parameter, by the transformation's own `_tr_connector`."""
        return self._owner.connect(self, _trf, _tr_connector, **tr_from_comp)


class _Argument(core._Named):
    """What a plan passes to kernels. It loads and stores through its `connections`, or else its `leaf`."""

    def __init__(self, name, type_, role, leaf):
        super().__init__(None, name, type_)
        self._role, self._leaf, self._connections = role, leaf, {}


class Computation:
    """Kernels behind a signature, to which transformations connect. A subclass defines `_build_plan`."""

    def __init__(self, root_parameters):
        self._tree = core._Tree(root_parameters)
        self._refresh()

    def _refresh(self):
        leaves = self._tree.leaves()
        self.signature = Signature(leaves)
        named = {each.name: _ComputationParameter(self, each.name, each.annotation.type) for each in leaves}
        self.parameter = helpers._Namespace(named)

    def connect(self, _comp_connector, _trf, _tr_connector, **tr_from_comp):
        """Connects a transformation to a parameter. The keywords name the transformation's other parameters."""
        for given, owner in [(_comp_connector, self)] + [
            (each, _trf) for each in (_tr_connector, *tr_from_comp.values())
        ]:
            if isinstance(given, core._Named) and not given.belongs_to(owner):
                whose = "computation" if owner is self else "transformation"
                raise ValueError(f"the parameter '{given}' does not belong to this {whose}")
        links = {name: str(parameter) for name, parameter in tr_from_comp.items()}
        self._tree.connect(str(_comp_connector), _trf, str(_tr_connector), links)
        self._refresh()
        return self

    def compile(self, thread, fast_math=False, compiler_options=None, keep=False):
        """A function of `signature` that runs the computation."""
        plan = ComputationPlan(thread, fast_math, compiler_options)
        outer = {}
        for name, parameter in self.signature.parameters.items():
            annotation = parameter.annotation
            outer[name] = _Argument(
                name, annotation.type, annotation.role, core._Leaf(name, annotation.type, annotation.array)
            )
        self._add_to(plan, outer)
        return ComputationCallable(thread, self, plan._calls)

    def _add_to(self, plan, outer):
        """`outer` has what stands behind each parameter of the signature."""
        arguments = {}
        for name, node in self._tree.nodes.items():
            behind = outer.get(name)
            arguments[name] = _Argument(name, node.parameter.annotation.type, node.role, behind and behind._leaf)
            if behind is not None and len(behind.shape) != len(arguments[name].shape):
                raise ValueError(
                    f"the parameter '{name}' has {len(arguments[name].shape)} axes, but '{behind}' has not"
                )
            arguments[name]._connections.update(behind._connections if behind else {})
        for name, node in self._tree.nodes.items():
            for role, own in node.connections.items():
                links = {inner: arguments[link] for inner, link in own.links.items()}
                arguments[name]._connections[role] = core._Connection(own.transformation, own.connector, links)
        self._build_plan(lambda: plan, plan._thread.device_params, *[arguments[name] for name in self._tree.roots])

    def _build_plan(self, plan_factory, device_params, *args):
        raise TypeError(f"{type(self).__name__} must define `_build_plan(self, plan_factory, device_params, *args)`")


class ComputationPlan:
    """The kernels of a computation, in order, and the arrays between them."""

    def __init__(self, thread, fast_math, compiler_options):
        self._thread = thread
        self._options = {"fast_math": fast_math, "compiler_options": compiler_options}
        self._calls = []
        self._count = 0

    def _own(self, kind, value, type_, role):
        self._count += 1
        name = f"_{kind}{self._count}"
        return _Argument(name, type_, role, core._Leaf(name, type_, role != "s", value))

    def temp_array(self, shape, dtype, strides=None, offset=0, nbytes=None):
        """An array for the plan's own use."""
        return self.temp_array_like(Type(dtype, shape, strides, offset, nbytes))

    def temp_array_like(self, arr):
        """An array for the plan's own use, of the type and shape of `arr`."""
        type_ = Type.from_value(arr)
        return self._own("temp", self._thread.empty_like(type_), type_, "io")

    def persistent_array(self, arr):
        """A NumPy array that is copied to the device once."""
        on_device = self._thread.to_device(arr)
        return self._own("value", on_device, Type.from_value(on_device), "i")

    constant_array = persistent_array

    def _argument(self, value, type_=None):
        if isinstance(value, _Argument):
            return value
        type_ = type_ or Type.from_value(value)
        if type_.shape:
            raise TypeError("a plan's arrays come from its arguments, `temp_array` and `persistent_array`")
        return self._own("value", type_(value), type_, "s")

    def kernel_call(
        self, template_def, args, global_size, local_size=None, render_kwds=None, kernel_name="_kernel_func"
    ):
        """Adds a kernel. Its template is given `kernel_declaration`, then `args`."""
        arguments = [self._argument(value) for value in args]
        fusion = core._Fusion(arguments)
        parameters = [fusion.parameter(argument.name, argument, argument._role) for argument in arguments]
        declaration = f"KERNEL void {kernel_name}({', '.join(fusion.declarations)})"
        kernel = self._thread.compile_static(
            template_def, kernel_name, global_size, local_size, [declaration, *parameters], render_kwds, **self._options
        )
        self._calls.append((kernel, fusion.leaves))

    def computation_call(self, computation, *args, **kwds):
        """Adds the kernels of another computation."""
        outer = {}
        for name, value in computation.signature._bind(args, kwds).items():
            annotation = computation.signature.parameters[name].annotation
            outer[name] = self._argument(value, annotation.type)
            if not outer[name].compatible_with(annotation.type) or not set(annotation.role) <= set(outer[name]._role):
                given = f"{Type.from_value(outer[name])} with the role '{outer[name]._role}'"
                raise ValueError(f"the parameter '{name}' is {annotation}, but it is given {given}")
        computation._add_to(self, outer)


class ComputationCallable:
    """A compiled computation. Call it with the arguments of its `signature`."""

    def __init__(self, thread, computation, calls):
        self.thread, self.signature, self.parameter = thread, computation.signature, computation.parameter
        self._calls = calls

    def __call__(self, *args, **kwds):
        parameters = self.signature.parameters
        values = {name: _passed(parameters[name], value) for name, value in self.signature._bind(args, kwds).items()}
        return [kernel(*[_value(leaf, values) for leaf in leaves]) for kernel, leaves in self._calls]


def _value(leaf, values):
    value = values[leaf.name] if leaf.value is None else leaf.value
    return value.base_data if leaf.is_array else value


def _passed(parameter, value):
    name, wanted = parameter.name, parameter.annotation.type
    if not parameter.annotation.array:
        if getattr(value, "shape", ()) != () or not hasattr(value, "real"):
            raise TypeError(f"the parameter '{name}' is a number of type {wanted.dtype}, not {type(value).__name__}")
        return wanted(value)
    if not isinstance(value, api.Array):
        raise TypeError(
            f"the parameter '{name}' needs an array on the device, not {type(value).__name__}: use `to_device`"
        )
    if (value.dtype, value.shape, value.strides, value.offset) == (
        wanted.dtype,
        wanted.shape,
        wanted.strides,
        wanted.offset,
    ):
        return value
    given = Type.from_value(value)
    mismatch = f"the parameter '{name}' is {wanted}, but it is given {given}"
    if given.dtype != wanted.dtype:
        raise TypeError(mismatch)
    if value.base_data.size < helpers.min_buffer_size(
        wanted.shape, wanted.dtype.itemsize, wanted.strides, wanted.offset
    ):
        raise ValueError(mismatch)
    if not given.compatible_with(wanted):
        warnings.warn(f"{mismatch}; its memory is read in the parameter's layout", stacklevel=3)
    return value
