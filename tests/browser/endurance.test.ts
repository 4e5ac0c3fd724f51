// A long lab: a thousand edits and runs leave memory as they found it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";

import { inBrowser, type Playground, shows } from "./playground";
import { accumulating } from "./programs";
import { DIST } from "./site";

const test = inBrowser({ webgpu: true });

const CYCLES = 1000;
const WARM_UP = 200;

/** Puts the module's memory where the test can see it. */
const EXPOSE_MEMORY = `{
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...options) => {
    const result = await instantiate(...options);
    self.memory = result.instance.exports.memory;
    return result;
  };
}`;

async function weigh({ page }: Playground): Promise<Record<string, number>> {
  const inspector = await page.context().newCDPSession(page);
  await inspector.send("HeapProfiler.collectGarbage");
  const wasmBytes = "self.memory.buffer.byteLength";
  return {
    "page's heap": (await inspector.send("Runtime.getHeapUsage")).usedSize,
    "DOM nodes": (await inspector.send("Memory.getDOMCounters")).nodes,
    "page's wasm": await page.evaluate<number>(wasmBytes),
    "engine's wasm": (await page.workers()[0]?.evaluate<number>(wasmBytes)) ?? NaN,
  };
}

test("a thousand cycles of edit and run keep memory flat", async (visit) => {
  visit.site.overrides.set("worker.js", `${EXPOSE_MEMORY}\n${await readFile(join(DIST, "worker.js"), "utf8")}`);
  const profile = await visit.profile();
  await profile.addInitScript(EXPOSE_MEMORY);
  const playground = await visit.start(profile);
  const [worker] = playground.page.workers();

  let early: Record<string, number> = {};
  for (let cycle = 1; cycle <= CYCLES; cycle++) {
    // The GPU takes one run in ten, as each of its pipelines is slow to make in software.
    if (cycle % 10 < 2) await playground.useDevice(cycle % 10 === 0 ? "webgpu" : "sim");
    assert.match(await playground.run(accumulating(`a[i] * ${cycle}`)), /^Finished/);
    if (cycle === WARM_UP) early = await weigh(playground);
  }
  await shows(await playground.panel("Output"), new RegExp(`sum ${28 * CYCLES}`));
  assert.deepEqual(playground.page.workers(), [worker], "one worker served every run");

  for (const [name, late] of Object.entries(await weigh(playground))) {
    const figures = `${name}: ${early[name]} after ${WARM_UP} cycles, ${late} after ${CYCLES}`;
    console.log(figures);
    assert.ok(late <= 1.1 * (early[name] ?? 0), figures);
  }
});
