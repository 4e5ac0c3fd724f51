"""Render Python blocks, definitions, loops, comments, snippets and modules."""
import numpy as np
from reikna import cluda
from reikna.cluda import Module, Snippet

cube = Module.create("WITHIN_KERNEL int ${prefix}cube(int x) { return x * x * x + ${bias}; }", render_kwds=dict(bias=1))
scaled = Module.create(lambda prefix, k: "#define ${prefix}(x) (${k} * ${cube}cube(x))", render_kwds=dict(cube=cube))
clipped = Snippet.create(lambda value, top=50: "min(${value}, ${top})")

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
<%!
    import math
%>
<%
    def weight(k):
        return math.comb(taps - 1, k)

    weights = {k: weight(k) for k in range(taps)}
%>
## A comment of the template's: ${missing}
<%doc> And another: ${missing} </%doc>
KERNEL void render(GLOBAL_MEM int *out)
{
    const int i = get_global_id(0);
    ${put(0, clipped(f"{cube}cube(i)"))}
    ${put(1, clipped("i * 9", 20))}
    out[4 * i + 2] = ${scaled(2)}(i) + ${scaled(3)}(1) + ${helpers.min_blocks(taps, 2)} + ${ {"}": 4}["}"] };
    out[4 * i + 3] = (0
    % for k, w in weights.items():
        % if loop.first:
        + i
        % elif w > 4:
        + ${w} * 100
        % else:
        + ${w * loop.index} \
          * 2
        % endif
    % endfor
    )
    %% 1000;
}
<%def name="put(slot, value)">
    out[4 * i + ${slot}] = ${value};
</%def>
""", render_kwds=dict(taps=5, cube=cube, scaled=scaled, clipped=clipped))

out_dev = thr.array((5, 4), np.int32)
program.render(out_dev, global_size=5)
out = out_dev.get()
