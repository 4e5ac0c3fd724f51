from reikna import _native, helpers
from reikna.cluda import kernel


class Indices:
    """The names in C of the indices of the current element."""

    def __init__(self, shape):
        self._names = [f"_idx{axis}" for axis in range(len(shape))]

    def __getitem__(self, dim):
        return self._names[dim]

    def __len__(self):
        return len(self._names)

    def all(self):
        """All of them, with commas between."""
        return ", ".join(self._names)


class _Leaf:
    """A real parameter of a kernel. Without a `value`, the computation's caller gives it one."""

    def __init__(self, name, type_, is_array, value=None):
        self.name, self.type, self.is_array, self.value = name, type_, is_array, value
        self.c_name = f"_leaf_{name}"

    def declaration(self):
        return f"GLOBAL_MEM {self.type.ctype} *{self.c_name}" if self.is_array else f"{self.type.ctype} {self.c_name}"

    def element(self):
        size = self.type.dtype.itemsize
        if any(distance % size for distance in (*self.type.strides, self.type.offset)):
            raise ValueError(f"the strides and the offset of '{self.name}' must be multiples of its elements' size")
        steps = [f"(long)_idx{axis} * {stride // size}" for axis, stride in enumerate(self.type.strides)]
        return f"{self.c_name}[{' + '.join([*steps, str(self.type.offset // size)])}]"


class _KernelParameter:
    """A parameter as a template sees it. Which loads and stores it has depends on its role."""

    def __init__(self, name, argument, type_, accessors):
        self.name = name
        self.dtype, self.ctype, self.shape, self.size = type_.dtype, type_.ctype, type_.shape, type_.size
        self.strides, self.offset = type_.strides, type_.offset
        self._argument, self._accessors = argument, accessors

    def __getattr__(self, name):
        if name not in self._accessors:
            known = (
                ", ".join(f"`{each}`" for each in self._accessors) or f"none: write `${{{self.name}}}` for its value"
            )
            raise AttributeError(f"the parameter '{self.name}' has no `{name}` here; its loads and stores are {known}")
        return self._accessors[name]

    def __str__(self):
        if self._argument._leaf is None:
            raise ValueError(f"'{self.name}' comes from a transformation, so there is no pointer to it")
        return self._argument._leaf.c_name


class _Fusion:
    """The C of one kernel's loads and stores. Each is a function that takes all of the kernel's parameters."""

    def __init__(self, arguments):
        self.leaves = []
        self._functions = {}
        seen, waiting = [], list(arguments)
        while waiting:
            argument = waiting.pop(0)
            if not any(argument is each for each in seen):
                seen.append(argument)
                waiting += [link for connection in argument._connections.values() for link in connection.links.values()]
                if argument._leaf is not None and argument._leaf not in self.leaves:
                    self.leaves.append(argument._leaf)
        self.declarations = [leaf.declaration() for leaf in self.leaves]

    def parameter(self, name, argument, role, type_=None):
        """`type_` is the type that a transformation knows it by."""
        accessors = {}
        shape = (type_ or argument).shape
        for each, verb in [("i", "load"), ("o", "store")]:
            if each in role:
                accessors[f"{verb}_idx"] = self._macro(argument, each, shape, [1] * len(shape))
                accessors[f"{verb}_combined_idx"] = lambda slices, each=each: self._macro(argument, each, shape, slices)
                accessors[f"{verb}_same"] = self._macro(argument, each, shape, None)
        return _KernelParameter(name, argument, type_ or argument, accessors)

    def _macro(self, argument, role, shape, slices):
        """`slices` says how many axes each of its indices covers. With `None` it takes no indices."""
        if slices is None:
            names, indices = [], list(Indices(shape))
        elif sum(slices) != len(shape):
            raise ValueError(f"the slices {slices} do not add up to the {len(shape)} axes of '{argument.name}'")
        else:
            names, indices = [f"_at{number}" for number in range(len(slices))], []
            for name, count in zip(names, slices, strict=True):
                sizes = shape[len(indices) : len(indices) + count]
                for axis, size in enumerate(sizes):
                    index = f"({name}) / {helpers.product(sizes[axis + 1 :])}" if axis + 1 < count else f"({name})"
                    indices.append(f"{index} % {size}" if axis > 0 else index)
        # Compatible shapes differ only in leading axes of length 1.
        indices = (["0"] * len(argument.shape) + indices)[len(indices) :]
        value = ["_value"] if role == "o" else []
        head = "" if slices is None and role == "i" else f"({', '.join(names + value)})"
        call = ", ".join([leaf.c_name for leaf in self.leaves] + indices + value)
        function = self._function(argument, role)
        return kernel._Generated(lambda prefix: [f"#define {prefix}{head} {function}({call})"])

    def _function(self, argument, role):
        key = (id(argument), role)
        if key not in self._functions:
            self._functions[key] = kernel._Generated(lambda prefix: self._definition(prefix, argument, role))
        return self._functions[key]

    def _definition(self, prefix, argument, role):
        parameters = self.declarations + [f"VSIZE_T {name}" for name in Indices(argument.shape)]
        if role == "i":
            head = f"WITHIN_KERNEL {argument.ctype} {prefix}({', '.join(parameters)})\n{{\n"
        else:
            head = f"WITHIN_KERNEL void {prefix}({', '.join(parameters)}, {argument.ctype} _value)\n{{\n"
        connection = argument._connections.get(role)
        if connection is None:
            element = argument._leaf.element()
            return [head, f"return {element};" if role == "i" else f"{element} = _value;", "\n}"]
        code = self._transformed(connection, argument, role)
        return (
            [head, f"{argument.ctype} _value;\n", code, "\nreturn _value;\n}"] if role == "i" else [head, code, "\n}"]
        )

    def _transformed(self, connection, argument, role):
        parameters = []
        for name, parameter in connection.transformation._signature.parameters.items():
            link, annotation = connection.links[name], parameter.annotation
            if name != connection.connector:
                parameters.append(self.parameter(name, link, annotation.role, annotation.type))
            elif role == "i":
                store = kernel._Generated(lambda prefix: [f"#define {prefix}(value) _value = (value)"])
                parameters.append(_KernelParameter(name, link, annotation.type, {"store_same": store}))
            else:
                parameters.append(_KernelParameter(name, link, annotation.type, {"load_same": "_value"}))
        shape = connection.transformation._signature.parameters[connection.connector].annotation.type.shape
        own = (["0"] * len(shape) + list(Indices(argument.shape)))[len(argument.shape) :]
        code = connection.transformation._snippet(Indices(shape), *parameters)
        if len(shape) == len(argument.shape):
            return code
        kept = "".join(f"VSIZE_T _kept{axis} = {index}; " for axis, index in enumerate(own))
        renamed = "".join(f"VSIZE_T _idx{axis} = _kept{axis}; " for axis in range(len(shape)))
        return _native.generated(kept, "{ ", renamed, "\n", code, "\n}")
