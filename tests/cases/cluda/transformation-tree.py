"""Fuse a tree of ready and own transformations, with shared inputs, scalars and a change of dtype and shape."""
import numpy as np
from reikna import cluda, transformations
from reikna.algorithms import PureParallel
from reikna.core import Annotation, Parameter, Transformation, Type

real_t, complex_t = Type(np.float32, (3, 4)), Type(np.complex64, (3, 4))
blend = PureParallel(
    [Parameter("out", Annotation(complex_t, "o")), Parameter("state", Annotation(real_t, "io")),
     Parameter("a", Annotation(complex_t, "i")), Parameter("b", Annotation(real_t, "i")),
     Parameter("bias", Annotation(np.float32), default=0.5)],
    """
    const ${b.ctype} b = ${b.load_idx}(${idxs[0]}, 3 - ${idxs[1]});
    ${out.store_idx}(${idxs.all()}, ${a.load_idx}(${idxs.all()}) * b);
    ${state.store_idx}(${idxs.all()}, ${state.load_combined_idx((2,))}(${idxs[0]} * 4 + ${idxs[1]}) + b + ${bias});
    """)

combine = transformations.combine_complex(complex_t)
blend.parameter.a.connect(combine, combine.output, re=combine.real, im=combine.imag)
widen = transformations.cast(Type(np.int32, (3, 4)), np.float32)
blend.parameter.re.connect(widen, widen.output, counts=widen.input)
stretch = transformations.copy_broadcasted(Type(np.float32, (4,)), real_t)
blend.parameter.im.connect(stretch, stretch.output, row=stretch.input)
scale = transformations.mul_param(real_t, np.float32)
blend.parameter.b.connect(scale, scale.output, raw=scale.input, gain=scale.param)
blend.connect("state", scale, "input", next_state="output", gain="param")
size = transformations.norm_const(complex_t, 1)
blend.parameter.out.connect(size, size.input, sizes=size.output)
turn = Transformation(
    [Parameter("turned", Annotation(Type(np.float32, (4, 3)), "o")), Parameter("x", Annotation(real_t, "i"))],
    "${turned.store_idx}(${idxs[1]}, ${idxs[0]}, ${x.load_same});", connectors=["x"])
blend.parameter.sizes.connect(turn, turn.x, turned=turn.turned)
print([(name, each.annotation.role, each.annotation.type) for name, each in blend.signature.parameters.items()])

thr = cluda.ocl_api().Thread.create()
n = np.arange(12).reshape(3, 4)
turned_dev, next_dev = thr.empty_like(blend.parameter.turned), thr.empty_like(blend.parameter.next_state)
blend.compile(thr)(
    turned=turned_dev, next_state=next_dev, state=thr.to_device(n.astype(np.float32)), gain=2,
    counts=thr.to_device((n - 5).astype(np.int32)), row=thr.to_device(np.arange(4, dtype=np.float32)),
    raw=thr.to_device((n % 5).astype(np.float32)))
turned, next_state = turned_dev.get(), next_dev.get()
