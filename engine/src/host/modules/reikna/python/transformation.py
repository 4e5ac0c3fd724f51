from reikna import helpers
from reikna.cluda import Snippet
from reikna.core import Annotation, Parameter, Signature, Type


class _Named(Type):
    """A parameter as its owner shows it: a type with a name."""

    def __init__(self, owner, name, type_):
        super().__init__(type_.dtype, type_.shape, type_.strides, type_.offset, type_.nbytes)
        self.name = name
        self._owner = owner

    def belongs_to(self, owner):
        return self._owner is owner

    def __str__(self):
        return self.name


class Transformation:
    """C that runs on each element as a computation loads or stores it. Each parameter is an attribute."""

    def __init__(self, parameters, code, render_kwds=None, connectors=None):
        self.signature = Signature(parameters)
        for parameter in parameters:
            if parameter.annotation.role == "io":
                raise ValueError(f"the parameter '{parameter.name}' of a transformation must be 'i' or 'o', not 'io'")
            setattr(self, parameter.name, _Named(self, parameter.name, parameter.annotation.type))
        self._connectors = (
            [each.name for each in parameters if each.annotation.array] if connectors is None else connectors
        )
        self._signature = Signature(parameters)
        self._snippet = Snippet(helpers.template_def(["idxs", *self._signature.parameters], code), render_kwds)


class _Connection:
    """A transformation at a node. `links` has the node, or its name, for each of the transformation's parameters."""

    def __init__(self, transformation, connector, links):
        self.transformation, self.connector, self.links = transformation, connector, links


class _Node:
    """A parameter in the tree. `connections` has the transformation that serves its loads ("i") or stores ("o")."""

    def __init__(self, parameter):
        self.parameter = parameter
        self.role = parameter.annotation.role
        self.connections = {}

    def open_role(self):
        """What is left for the caller's argument to do."""
        return "".join(role for role in self.role if role not in self.connections)


class _Tree:
    """A computation's own parameters, and the transformations that hang from them."""

    def __init__(self, parameters):
        self.roots = list(Signature(parameters).parameters)
        self.nodes = {parameter.name: _Node(parameter) for parameter in parameters}

    def connect(self, name, transformation, connector, links):
        """`links` maps names in the tree to the transformation's other parameters."""
        own = transformation._signature.parameters
        if name not in self.nodes:
            raise ValueError(f"the computation has no parameter '{name}'")
        if name in links:
            raise ValueError(f"'{name}' is where the transformation connects, so it cannot also be one of its inputs")
        given = [connector, *links.values()]
        for each in own:
            if given.count(each) != 1:
                raise ValueError(f"the transformation's '{each}' must be connected once, as `some_name=trf.{each}`")
        for each in given:
            if each not in own:
                raise ValueError(f"the transformation has no parameter '{each}'")
        if connector not in transformation._connectors:
            raise ValueError(f"the transformation cannot be connected by its parameter '{connector}'")
        role = "i" if own[connector].annotation.output else "o"
        if role not in self.nodes[name].open_role():
            does, needs = ("writes", "an input") if role == "i" else ("reads", "an output")
            raise ValueError(f"the transformation {does} '{connector}', but '{name}' is not {needs} that is still free")
        for outer, inner in [(name, connector), *links.items()]:
            self._check(outer, own[inner], role, outer == name)
        fresh = {outer: _Node(own[inner].rename(outer)) for outer, inner in links.items() if outer not in self.nodes}
        self.nodes.update(fresh)
        for outer, inner in links.items():
            node = self.nodes[outer]
            node.role = "".join(sorted(set(node.role + own[inner].annotation.role)))
        names = {inner: outer for outer, inner in links.items()}
        self.nodes[name].connections[role] = _Connection(transformation, connector, {connector: name, **names})

    def _check(self, name, parameter, role, is_connector):
        annotation = parameter.annotation
        if role == "i" and annotation.output and not is_connector:
            raise ValueError(f"a transformation of an input cannot also write '{parameter.name}'")
        known = self.nodes[name].parameter.annotation if name in self.nodes else annotation
        if known.array != annotation.array or not known.type.compatible_with(annotation.type):
            raise ValueError(
                f"the transformation's '{parameter.name}' is {annotation.type}, "
                f"but the computation's '{name}' is {known.type}"
            )

    def leaves(self):
        """The parameters that a caller passes. Each takes the place of the node that it feeds."""
        leaves, visited = [], set()

        def visit(names):
            level = [name for name in names if name not in visited]
            visited.update(level)
            for name in level:
                node = self.nodes[name]
                children = []
                for role in "oi":
                    if role in node.connections:
                        connection = node.connections[role]
                        children += [connection.links[each] for each in connection.transformation._signature.parameters]
                place = children.index(name) if children else 0
                later = [child for child in dict.fromkeys(children[place:]) if child not in visited]
                earlier = [child for child in dict.fromkeys(children[:place]) if child not in later]
                visited.update(later)
                visit(earlier)
                if node.open_role():
                    annotation = Annotation(node.parameter.annotation.type, node.open_role())
                    leaves.append(Parameter(name, annotation, node.parameter.default))
                visited.difference_update(later)
                visit(later)

        visit(self.roots)
        return leaves
