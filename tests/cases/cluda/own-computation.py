"""Build a computation from a kernel with local memory and a nested one, and connect to both of its ends."""
import numpy as np
from reikna import cluda, helpers, transformations
from reikna.algorithms import PureParallel
from reikna.core import Annotation, Computation, Parameter, Type

TEMPLATE = helpers.template_from("""
<%def name="row_sums(kernel_declaration, sums, rows)">
${kernel_declaration}
{
    VIRTUAL_SKIP_THREADS;
    LOCAL_MEM ${rows.ctype} held[${width}];
    const VSIZE_T row = virtual_global_id(0), column = virtual_local_id(1);
    held[column] = ${rows.load_idx}(row, column);
    LOCAL_BARRIER;
    if (column > 0) return;
    ${sums.ctype} sum = 0;
    for (int k = 0; k < ${width}; k++) sum += held[k];
    ${sums.store_idx}(row, sum);
}
</%def>
""")


class RowMeans(Computation):
    def __init__(self, rows):
        means = Type(rows.dtype, rows.shape[0])
        super().__init__([Parameter("means", Annotation(means, "o")), Parameter("rows", Annotation(rows, "i"))])

    def _build_plan(self, plan_factory, device_params, means, rows):
        plan = plan_factory()
        sums, width = plan.temp_array_like(means), rows.shape[1]
        plan.kernel_call(TEMPLATE.get_def("row_sums"), [sums, rows], rows.shape, (1, width), dict(width=width))
        divide = transformations.div_param(sums, np.float32)
        plan.computation_call(PureParallel.from_trf(divide, divide.output), means, sums, np.float32(width))
        return plan


thr = cluda.ocl_api().Thread.create()
rows = np.arange(24, dtype=np.float32).reshape(3, 8)
computation = RowMeans(rows)
square, shift = transformations.norm_const(rows, 2), transformations.add_const(computation.parameter.means, -1)
computation.parameter.rows.connect(square, square.output, values=square.input)
computation.parameter.means.connect(shift, shift.input, shifted=shift.output)
shifted_dev = thr.array(3, np.float32)
computation.compile(thr)(shifted_dev, thr.to_device(rows))
shifted = shifted_dev.get()
