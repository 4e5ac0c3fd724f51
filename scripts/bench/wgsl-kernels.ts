// The kernels of `tests/bench/{add,reduce,matmul}.py`, written directly in WGSL, and their timing.

export interface Direct {
  code: string;
  /** Elements in each float32 buffer, in order of binding. All but the last hold ones. */
  lengths: number[];
  size: number;
  groups: [number, number];
  /** What every element of the last buffer must come to. */
  expected: number;
}

/** Sizes come from a uniform, as they do in a kernel that serves any array. */
function bindings(...names: string[]): string {
  const access = (index: number) => (index === names.length - 1 ? "read_write" : "read");
  const buffers = names.map((name, at) => `@group(0) @binding(${at}) var<storage, ${access(at)}> ${name}: array<f32>;`);
  return `${buffers.join("\n")}\n@group(0) @binding(${names.length}) var<uniform> n: u32;`;
}

export const DIRECT: Record<string, (n: number) => Direct> = {
  add: (n) => ({
    code: `${bindings("a", "b", "c")}
      @compute @workgroup_size(256) fn main(@builtin(global_invocation_id) id: vec3u) {
        if id.x < n { c[id.x] = a[id.x] + b[id.x]; }
      }`,
    lengths: [n, n, n],
    size: n,
    groups: [Math.ceil(n / 256), 1],
    expected: 2,
  }),
  reduce: (n) => ({
    code: `${bindings("a", "sums")}
      var<workgroup> tile: array<f32, 256>;
      @compute @workgroup_size(256)
      fn main(@builtin(local_invocation_index) t: u32, @builtin(workgroup_id) group: vec3u) {
        _ = n;
        tile[t] = a[group.x * 256 + t];
        workgroupBarrier();
        for (var half = 128u; half > 0; half /= 2) {
          if t < half { tile[t] += tile[t + half]; }
          workgroupBarrier();
        }
        if t == 0 { sums[group.x] = tile[0]; }
      }`,
    lengths: [n, n / 256],
    size: n,
    groups: [n / 256, 1],
    expected: 256,
  }),
  matmul: (n) => ({
    code: `${bindings("a", "b", "c")}
      var<workgroup> tile_a: array<array<f32, 16>, 16>;
      var<workgroup> tile_b: array<array<f32, 16>, 16>;
      @compute @workgroup_size(16, 16)
      fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) t: vec3u) {
        var total = 0f;
        for (var k = 0u; k < n; k += 16) {
          tile_a[t.y][t.x] = a[id.y * n + k + t.x];
          tile_b[t.y][t.x] = b[(k + t.y) * n + id.x];
          workgroupBarrier();
          for (var j = 0; j < 16; j++) { total += tile_a[t.y][j] * tile_b[j][t.x]; }
          workgroupBarrier();
        }
        c[id.y * n + id.x] = total;
      }`,
    lengths: [n * n, n * n, n * n],
    size: n,
    groups: [n / 16, n / 16],
    expected: n,
  }),
};

/** Runs in the page. Gives the median milliseconds of a launch over three batches, as the Python programs do. */
export async function timeDirect([kernel, repeats]: readonly [Direct, number]): Promise<number> {
  const [MAP_READ, COPY_SRC, COPY_DST, UNIFORM, STORAGE] = [1, 4, 8, 64, 128];
  const device = await (await navigator.gpu.requestAdapter())?.requestDevice();
  if (!device) throw new Error("there is no WebGPU adapter");
  const module = device.createShaderModule({ code: kernel.code });
  const pipeline = device.createComputePipeline({ layout: "auto", compute: { module } });
  const contents = [
    ...kernel.lengths.map((length) => new Float32Array(length).fill(1)),
    new Uint32Array([kernel.size]),
  ];
  const buffers = contents.map((content) => {
    const buffer = device.createBuffer({ size: content.byteLength, usage: STORAGE | UNIFORM | COPY_SRC | COPY_DST });
    device.queue.writeBuffer(buffer, 0, content);
    return buffer;
  });
  const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
  const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });

  const times = [];
  for (const count of [1, repeats, repeats, repeats]) {
    const start = performance.now();
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    for (let launch = 0; launch < count; launch++) pass.dispatchWorkgroups(...kernel.groups);
    pass.end();
    device.queue.submit([encoder.finish()]);
    await device.queue.onSubmittedWorkDone();
    times.push((performance.now() - start) / count);
  }

  const result = buffers.at(-2);
  if (!result) throw new Error("the kernel has no buffer");
  const copy = device.createBuffer({ size: result.size, usage: MAP_READ | COPY_DST });
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(result, 0, copy, 0, result.size);
  device.queue.submit([encoder.finish()]);
  await copy.mapAsync(MAP_READ);
  if (new Float32Array(copy.getMappedRange()).some((value) => value !== kernel.expected)) {
    throw new Error("the WGSL kernel gave a wrong result");
  }
  device.destroy();
  return times.slice(1).sort((a, b) => a - b)[1] ?? NaN;
}
