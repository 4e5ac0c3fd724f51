from reikna import _native, helpers
from reikna.cluda import Snippet
from reikna.core import Computation, Indices


class PureParallel(Computation):
    """One kernel that runs `code` for each element of the guiding array, which is the first by default."""

    def __init__(self, parameters, code, guiding_array=None, render_kwds=None):
        super().__init__(parameters)
        shapes = {parameter.name: parameter.annotation.type.shape for parameter in parameters}
        guide = parameters[0].name if guiding_array is None else guiding_array
        if isinstance(guide, str) and guide not in shapes:
            raise ValueError(f"the guiding array '{guide}' is none of the parameters")
        self._shape = shapes[guide] if isinstance(guide, str) else helpers.wrap_in_tuple(guide)
        self._snippet = (
            code if isinstance(code, Snippet) else Snippet(helpers.template_def(["idxs", *shapes], code), render_kwds)
        )

    @classmethod
    def from_trf(cls, trf, guiding_array=None):
        """A computation that does only what the transformation does."""
        parameters = trf._signature.parameters
        guide = trf._connectors[0] if guiding_array is None else str(guiding_array)
        if guide not in trf._connectors:
            raise ValueError(f"the transformation has no array '{guide}' to guide it")
        return cls(list(parameters.values()), trf._snippet, guide)

    def _build_plan(self, plan_factory, device_params, *args):
        plan = plan_factory()
        plan.kernel_call(_Body(self), args, global_size=self._shape, kernel_name="pure_parallel")
        return plan


class _Body(Snippet):
    def __init__(self, computation):
        self._computation = computation

    def __call__(self, declaration, *parameters):
        indices = Indices(self._computation._shape)
        ids = "".join(f"const VSIZE_T {name} = virtual_global_id({axis});\n" for axis, name in enumerate(indices))
        return _native.generated(declaration, "\n{\n", ids, self._computation._snippet(indices, *parameters), "\n}\n")
