import numpy
from reikna import _native, helpers
from reikna.cluda import dtypes, functions

# The programs that are being rendered, innermost last.
_programs = []


class _Rendered(str):
    """A snippet's text. A template that writes it as it is keeps its place in the document."""


class _Program:
    """The modules that one program has used."""

    def __init__(self):
        self.prefixes = {}
        self.sources = []


class Snippet:
    """A template that other templates call, and that gives text."""

    def __init__(self, template_src, render_kwds=None):
        self.template = helpers.template_from(template_src)
        self.render_kwds = dict(render_kwds or {})

    @classmethod
    def create(cls, func_or_str, render_kwds=None):
        """A snippet from text, or from a function that returns text and whose parameters are the snippet's."""
        return cls(helpers._template_of(func_or_str), render_kwds)

    def __call__(self, *args):
        source = _render(self.template, args, self.render_kwds)
        rendered = _Rendered(source)
        rendered._source = source
        return rendered

    def __str__(self):
        return str(self())


class Module:
    """A template that is put once at the top of a program. Other templates see the `prefix` of its names."""

    def __init__(self, template_src, render_kwds=None):
        self.template = helpers.template_from(template_src)
        self.render_kwds = dict(render_kwds or {})

    @classmethod
    def create(cls, func_or_str, render_kwds=None):
        """A module from text, or from a function that returns text and whose first parameter is the prefix."""
        template = (
            helpers._template_of(func_or_str)
            if callable(func_or_str)
            else helpers.template_def(["prefix"], func_or_str)
        )
        return cls(template, render_kwds)

    def __call__(self, *args):
        if not _programs:
            raise ValueError("a Module has a name only inside a template: pass it in `render_kwds`, and write `${...}`")
        program, key = _programs[-1], (self, repr(args))
        if key not in program.prefixes:
            prefix = program.prefixes[key] = f"_module{len(program.prefixes)}_"
            source = self._source(prefix, args)
            program.sources += [source, "\n"]
        return program.prefixes[key]

    def __str__(self):
        return self()

    def _source(self, prefix, args):
        return _render(self.template, (prefix, *args), self.render_kwds)


class _Generated(Module):
    """A module whose pieces of C a function of the prefix gives."""

    def __init__(self, pieces):
        self._pieces = pieces

    def _source(self, prefix, args):
        return _native.generated(*self._pieces(prefix, *args))


class _OldFunctions:
    """`func` in the templates of Reikna's forerunner, which names the result's type `out`."""

    def __getattr__(self, name):
        function = getattr(functions, name)
        return lambda *dtypes, out=None: function(*dtypes) if out is None else function(*dtypes, out_dtype=out)


def _counted(items):
    """Each item with Mako's `loop`."""
    items = list(items)
    for index, item in enumerate(items):
        left = len(items) - 1 - index
        turn = {"index": index, "reverse_index": left, "first": index == 0, "last": left == 0}
        yield helpers._Namespace({**turn, "even": index % 2 == 0, "odd": index % 2 == 1}), item


def _render(template, args, kwds):
    writer = _native.Writer(template.parsed)
    variables = {"dtypes": dtypes, "helpers": helpers, "numpy": numpy, "func": _OldFunctions(), **kwds}
    if template.entry is None:
        names = template.parameters
        if len(args) > len(names) or any(name not in template.defaults for name in names[len(args) :]):
            raise TypeError(f"the template takes {len(names)} arguments ({', '.join(names)}), not {len(args)}")
        variables.update(template.defaults)
        variables.update(zip(names, args, strict=False))
    variables.update(_writer=writer, _counted=_counted, _entry=template.entry, _arguments=args)
    return writer.run(variables)


def _render_program(template_src, render_args, render_kwds):
    """The template's C, after that of the modules which it uses."""
    program = _Program()
    _programs.append(program)
    try:
        if isinstance(template_src, Snippet):
            source = template_src(*(render_args or ()))
        else:
            source = _render(helpers.template_from(template_src), tuple(render_args or ()), render_kwds or {})
    finally:
        _programs.pop()
    return _native.generated(*program.sources, source)
