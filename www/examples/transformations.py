"""Fuse three steps into one kernel with Reikna's transformations."""

import numpy as np
from reikna import cluda, transformations
from reikna.algorithms import PureParallel
from reikna.cluda import functions
from reikna.core import Annotation, Parameter, Type

SIZE = 128
plane = Type(np.complex64, shape=(SIZE, SIZE))

# The computation itself: a few steps of Newton's method for z**3 = 1.
newton = PureParallel(
    [
        Parameter("root", Annotation(plane, "o")),
        Parameter("start", Annotation(plane, "i")),
    ],
    """
    ${start.ctype} z = ${start.load_idx}(${idxs.all()});
    %for step in range(steps):
    z = (2 * z + ${div}(1.0f, ${mul}(z, z))) / 3;
    %endfor
    ${root.store_idx}(${idxs.all()}, z);
    """,
    render_kwds={
        "steps": 30,
        "mul": functions.mul(np.complex64, np.complex64),
        "div": functions.div(np.float32, np.complex64),
    },
)

# On the way in, two real arrays become one complex array, which is then
# scaled. On the way out it is split again.
scale = transformations.mul_param(plane, np.float32)
combine = transformations.combine_complex(plane)
split = transformations.split_complex(plane)
start = newton.parameter.start
start.connect(scale, scale.output, point=scale.input, zoom=scale.param)
point = newton.parameter.point
point.connect(combine, combine.output, x=combine.real, y=combine.imag)
root = newton.parameter.root
root.connect(split, split.input, real=split.real, imag=split.imag)
print("The kernel takes", ", ".join(newton.signature.parameters))

thr = cluda.any_api().Thread.create()
axis = np.linspace(-1, 1, SIZE, dtype=np.float32)
x, y = (thr.to_device(grid.copy()) for grid in np.meshgrid(axis, axis))
real, imag = thr.empty_like(x), thr.empty_like(x)

# One launch, and no array between the steps. Look at `imag` as a heat map.
newton.compile(thr)(real, imag, x, y, zoom=1.5)
share = np.mean(abs(real.get() - 1) < 0.01)
print(f"{share:.0%} of the points reach the root 1")
