# Runs after a lesson's check, among its variables.
# ruff: noqa: F821


def __describe(index, seed):
    import numpy

    size = SIZES[index] if isinstance(SIZES[index], (tuple, list)) else [SIZES[index]]
    given = inputs(numpy.random.default_rng([seed, index]), *size)
    if not isinstance(given, dict):
        raise TypeError("`inputs` must return a dict with the arguments of `solve`, in order")
    spare = [value.copy() if isinstance(value, numpy.ndarray) else value for value in given.values()]
    answer = numpy.asarray(expected(*spare))
    arguments = [(name, value.item() if isinstance(value, numpy.generic) else value) for name, value in given.items()]
    bounds = []
    for name in ["at_most", "at_least"]:
        if name in globals():
            bounds += [(measure, int(bound), name == "at_least") for measure, bound in globals()[name](*size).items()]
    return arguments, answer, float(globals().get("TOLERANCE", 1e-5)), bounds


__cases = len(SIZES)
