// Measures the built site and package in Chromium. Every measured program checks its result.
// Usage: scripts/bench/browser [NATIVE_NDLAB], where the argument adds the simulator's native times.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";

import type * as Package from "ndlab";
import type { JSHandle } from "playwright-core";

import { launchBrowser, shows, Visit } from "../../tests/browser/playground";
import { fetchedBytes, PACKAGE, serve } from "../../tests/browser/site";
import { DIRECT, timeDirect } from "./wgsl-kernels";

type Engine = JSHandle<typeof Package>;

/** Sizes and launches per batch, which keep a software adapter busy for a fraction of a second. */
const GPU_WORK = { add: [1 << 21, 10], reduce: [1 << 17, 5], matmul: [256, 3] } as const;
const SIMULATOR_WORK = { add: [1 << 20, 2], reduce: [1 << 18, 2], matmul: [128, 2] } as const;
const ROUNDS = 7;

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
const programPath = (name: string) => join(import.meta.dirname, `../../tests/bench/${name}.py`);
const steadyTime = (output: string) => Number(/steady_ms=(\S+)/.exec(output)?.[1]);

async function timeProgram(engine: Engine, name: string, device: string, work: readonly number[]): Promise<number> {
  const request = { source: readFileSync(programPath(name), "utf8"), options: { device, args: work.map(String) } };
  const report = await engine.evaluate(async (ndlab, { source, options }) => {
    const { ok, stdout, diagnostics } = await ndlab.run(source, options);
    return { ok, stdout, diagnostics };
  }, request);
  assert.ok(report.ok, JSON.stringify(report.diagnostics));
  return steadyTime(report.stdout);
}

/** Takes turns, so that a busy machine slows both alike. */
async function compare(label: string, ours: () => Promise<number>, other: () => Promise<number> | number) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push({ ours: await ours(), other: await other() });
  const [a, b] = [median(rounds.map(({ ours }) => ours)), median(rounds.map(({ other }) => other))];
  console.log(`${label}: ${a.toFixed(2)} ms against ${b.toFixed(2)} ms, ${(a / b).toFixed(2)} times as long`);
}

/** A kernel gets its types from a simulated launch. A second one compiles nothing, and its time is taken off. */
async function timeCompiler(engine: Engine): Promise<void> {
  const times = await engine.evaluate(
    async (ndlab, source) => {
      const times = [];
      for (let edit = 0; edit < 100; edit++) {
        const [image, out] = [new Float32Array([0.5]), new Float32Array(1)];
        const values = [{ data: image, shape: [1, 1] }, { data: out, shape: [1, 1] }, new Int32Array(8), 2];
        const start = performance.now();
        const kernel = await ndlab.compile(source.replace("0.25", `0.25${edit}`), "smooth", { device: "sim" });
        const range = { global: [1, 1], local: [1, 1] };
        await kernel.launch(values, range);
        const wgsl = await kernel.wgsl();
        const compiled = performance.now();
        await kernel.launch(values, range);
        times.push(compiled - start - (performance.now() - compiled));
        kernel.free();
        if (out[0] !== 0.5 || !wgsl.includes("@compute")) throw new Error("the kernel gave a wrong result");
      }
      return times;
    },
    readFileSync(join(import.meta.dirname, "fifty-lines.py"), "utf8"),
  );
  console.log(`source to WGSL, 50 lines: ${median(times).toFixed(1)} ms (the first time, ${times[0]?.toFixed(0)} ms)`);
}

/** Each time in a new browser, whose driver has made no shader yet. */
async function timeFloat64(): Promise<void> {
  const program = readFileSync(join(import.meta.dirname, "../../tests/cases/numbers/black-scholes.py"), "utf8");
  const times = [];
  for (let round = 0; round < 3; round++) {
    const browser = await launchBrowser(true);
    const visit = new Visit(browser, await serve());
    const playground = await visit.start();
    await playground.useDevice("webgpu");
    await playground.run();
    await playground.write(
      `${program}np.testing.assert_allclose(calls - puts, spot.asnumpy() - 100 * np.exp(-0.03 * years.asnumpy()))`,
    );
    const start = performance.now();
    await playground.button("Run").click();
    await shows(playground.status, /^Finished/);
    times.push((performance.now() - start) / 1000);
    assert.match(await playground.status.innerText(), /1 launch on WebGPU/);
    await visit.end();
    await browser.close();
  }
  console.log(`float64 Black-Scholes, from Run to its result: ${times.map((time) => time.toFixed(2)).join(", ")} s`);
}

async function weighFirstVisit(visit: Visit): Promise<void> {
  await visit.start();
  const megabytes = (pack: (file: Buffer) => Buffer) => (fetchedBytes(visit.site, pack) / 1e6).toFixed(3);
  const [gzip, brotli] = [megabytes((file) => gzipSync(file, { level: 9 })), megabytes(brotliCompressSync)];
  console.log(
    `before the first result: ${visit.site.fetched.size} files, ${gzip} MB with gzip, ${brotli} MB with Brotli`,
  );
}

await timeFloat64();
const browser = await launchBrowser(true);
const visit = new Visit(browser, await serve());
try {
  await weighFirstVisit(visit);
  visit.site.overrides.set("ndlab.js", readFileSync(join(PACKAGE, "ndlab.js"), "utf8")).set("empty.html", "");
  const { page } = await visit.open("empty.html");
  const engine: Engine = await page.evaluateHandle("import('./ndlab.js').then(async (m) => (await m.default(), m))");
  const devices = await engine.evaluate((ndlab) => ndlab.devices());
  console.log(`Chromium ${browser.version()}, ${devices.find(({ backend }) => backend === "webgpu")?.name}`);

  await timeCompiler(engine);
  for (const [name, work] of Object.entries(GPU_WORK)) {
    const direct = DIRECT[name]?.(work[0]);
    assert.ok(direct);
    const timeWgsl = () => page.evaluate(timeDirect, [direct, work[1]] as const);
    await compare(`${name}, against WGSL`, () => timeProgram(engine, name, "webgpu", work), timeWgsl);
  }
  const native = process.argv[2];
  for (const [name, work] of native ? Object.entries(SIMULATOR_WORK) : []) {
    const command = ["run", programPath(name), "--device", "sim", "--", ...work.map(String)];
    const timeNative = () => steadyTime(execFileSync(native ?? "", command, { encoding: "utf8" }));
    await compare(`${name} on the simulator, against native`, () => timeProgram(engine, name, "sim", work), timeNative);
  }
} finally {
  await visit.end();
  await browser.close();
}
