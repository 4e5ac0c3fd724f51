// The JavaScript package: its example page, and the packed archive in an empty project.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFile, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import { inBrowser, shows } from "./playground";
import { PACKAGE } from "./site";

const testInBrowser = inBrowser({ webgpu: true });

testInBrowser("the example page lists devices, runs a program and launches a kernel", async (visit) => {
  const { page } = await visit.open("package-example.html");
  await shows(page.getByRole("log"), /sim:gpu:0[^]*webgpu:[^]*sum 30 of 0,1,4,9,16\ndrew 12 ripples/);
  const centre = (canvas: HTMLCanvasElement) => [...(canvas.getContext("2d")?.getImageData(128, 128, 1, 1).data ?? [])];
  assert.deepEqual(await page.getByRole("img").evaluate(centre), [63, 127, 254, 255]);
});

testInBrowser("a kernel is launched on WebGPU", async (visit) => {
  visit.site.overrides.set("ndlab.js", await readFile(join(PACKAGE, "ndlab.js"), "utf8"));
  visit.site.overrides.set("empty.html", "");
  const { page } = await visit.open("empty.html");
  const result = await page.evaluate(`(async () => {
    const ndlab = await import("./ndlab.js");
    await ndlab.default();
    const source = "from numba import cuda\\n@cuda.jit\\ndef shift(a, by):\\n    a[cuda.grid(1)] <<= by";
    const kernel = await ndlab.compile(source, "shift", { device: "webgpu" });
    const values = new BigInt64Array([1n, -3n]);
    const { device } = await kernel.launch([values, 40], { global: [2], local: [2] });
    return [device.split(":")[0], values.join()];
  })()`);
  assert.deepEqual(result, ["webgpu", `${2 ** 40},${-3 * 2 ** 40}`]);
});

test("the packed package is installed in an empty project, type-checks and runs", async (context) => {
  const project = await mkdtemp(join(tmpdir(), "ndlab-"));
  context.after(() => rm(project, { recursive: true }));
  const inProject = async (command: string, ...options: string[]) =>
    (await promisify(execFile)(command, options, { cwd: project })).stdout.trim();

  await writeFile(join(project, "package.json"), '{ "type": "module" }');
  await inProject("npm", "install", "--offline", `./${await inProject("npm", "pack", "--silent", PACKAGE)}`);
  await copyFile(join(import.meta.dirname, "package-user.ts"), join(project, "main.ts"));
  const tools = join(import.meta.dirname, "../../node_modules");
  const flags = `--strict --module nodenext --target esnext --types node --typeRoots`.split(" ");
  await inProject(join(tools, ".bin/tsc"), ...flags, join(tools, "@types"), "main.ts");
  assert.equal(await inProject(process.execPath, "main.js"), "done");
});
