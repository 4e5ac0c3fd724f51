// A user's program for Node.js. `package.test.ts` runs it in a project that holds only the packed package.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import init, { compile, devices, type ProgramError, run } from "ndlab";

await init({ module_or_path: await readFile("node_modules/ndlab/ndlab_bg.wasm") });
assert.ok((await devices()).some((device) => device.backend === "sim" && device.default));

const program = `import sys
import numpy as np
turned = np.arange(6, dtype=np.int16).reshape(2, 3).T
print(sys.argv[1], open("note.txt").read())
`;
const report = await run(program, { args: ["hello"], files: { "note.txt": new TextEncoder().encode("there") } });
assert.equal(report.stdout, "hello there\n");
assert.deepEqual(report.arrays.turned, { dtype: "int16", shape: [3, 2], data: new Int16Array([0, 3, 1, 4, 2, 5]) });

const endless = await run("while True:\n    pass", { timeLimit: 0.1 });
assert.deepEqual([endless.ok, endless.diagnostics[0]?.code], [false, "limit"]);

const source = `from numba import cuda

@cuda.jit
def axpy(a, x, y):
    i = cuda.grid(1)
    y[i] += a * x[i]
`;
const axpy = await compile(source, "axpy");
const memory = new Float32Array([1, 2, 3, 10, 20, 30]);
const [x, y] = [memory.subarray(0, 3), memory.subarray(3)];
await axpy.launch([0.5, x, y], { global: [3], local: [3] });
await axpy.launch([1, x, x], { global: [3], local: [3] });
assert.deepEqual([...memory], [2, 4, 6, 10.5, 21, 31.5]);
assert.match(await axpy.wgsl(), /@compute/);

await assert.rejects(axpy.launch([1, x, y], { global: [4], local: [4] }), (error: ProgramError) => {
  assert.deepEqual([error.diagnostics[0]?.code, error.diagnostics[0]?.line], ["out-of-bounds", 6]);
  return true;
});
assert.deepEqual([...y], [10.5, 21, 31.5]);
await assert.rejects(axpy.launch([1, x, memory], { global: [3] }), /argument 2 overlaps/);
await assert.rejects(axpy.launch([1, x, { data: y, shape: [2, 2] }], { global: [3] }), /12 bytes/);
await assert.rejects(axpy.launch([1, x, y], { global: 3 } as never), /such as `{ global: \[1024\]/);
await assert.rejects(run("", { timelimit: 1 } as never), /no option `timelimit`/);
assert.equal((await run("print(open('a').read())", { files: { a: "é" }, args: undefined })).stdout, "é\n");
const zero = new Float32Array([-0]);
await axpy.launch([-0, new Float32Array([1]), zero], { global: [1], local: [1] });
assert.equal(zero[0], -0);
await assert.rejects(compile(source, "saxpy"), /no kernel `saxpy`/);
axpy.free();
console.log("done");
