import math

from reikna import _native


class _Template:
    """A template, or one `<%def>` of it. `parameters` name the arguments of its body."""

    def __init__(self, parsed, entry=None, parameters=(), defaults=None):
        self.parsed = parsed
        self.entry = entry
        self.parameters = parameters
        self.defaults = defaults or {}

    def get_def(self, name):
        return _Template(self.parsed, name)


class _Namespace:
    def __init__(self, attributes):
        for name, value in attributes.items():
            setattr(self, name, value)


def make_template(template, filename=False):
    """A template from its text."""
    if filename:
        with open(template) as file:
            template = file.read()
    return _Template(_native.Template(_native.located(template)))


def template_from(template):
    """A template from its text, or the template itself."""
    return template if isinstance(template, _Template) else make_template(template)


def template_def(signature, code):
    """A template whose arguments have these names."""
    return _Template(make_template(code).parsed, parameters=list(signature))


def _template_of(func_or_str):
    """A template from text, or from a function that returns text and whose parameters are the template's."""
    if not callable(func_or_str):
        return template_from(func_or_str)
    names = _native.parameter_names(func_or_str)
    defaults = dict(zip(names[::-1], (func_or_str.__defaults__ or ())[::-1], strict=False))
    return _Template(make_template(func_or_str(*[None] * len(names))).parsed, None, names, defaults)


def product(seq):
    """The product of the numbers."""
    return math.prod(seq)


def min_blocks(length, block):
    """How many blocks it takes to cover `length`."""
    return (length + block - 1) // block


def log2(num):
    """The logarithm to base 2, rounded down."""
    return int(num).bit_length() - 1


def bounding_power_of_2(num):
    """The least power of 2 that is not below `num`."""
    return 1 << (int(num) - 1).bit_length()


def factors(num, limit=None):
    """Each `(factor, num // factor)`, up to the factor `limit`."""
    return [(factor, num // factor) for factor in range(1, min(num, limit or num) + 1) if num % factor == 0]


def wrap_in_tuple(seq_or_elem):
    """A sequence as a tuple, `None` as an empty one, and anything else as a tuple of one."""
    if seq_or_elem is None:
        return ()
    return tuple(seq_or_elem) if isinstance(seq_or_elem, (tuple, list, range)) else (seq_or_elem,)


def default_strides(shape, itemsize):
    """The strides of a packed array in C order."""
    return tuple(itemsize * product(shape[axis + 1 :]) for axis in range(len(shape)))


def min_buffer_size(shape, itemsize, strides=None, offset=0):
    """The bytes that an array of this layout reaches over."""
    if strides is None or 0 in shape:
        return offset + itemsize * product(shape)
    return offset + itemsize + sum(max((size - 1) * stride, 0) for size, stride in zip(shape, strides, strict=True))
