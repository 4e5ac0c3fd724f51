// Whatever goes wrong, the page says so plainly, keeps the text, and runs the next program.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";

import { eventually, inBrowser, type Playground, shows } from "./playground";
import { accumulating, ENDLESS_HOST_LOOP, ENDLESS_KERNEL } from "./programs";
import { DIST, type Site } from "./site";

const test = inBrowser({ webgpu: true });

async function expectNextRunWorks(playground: Playground): Promise<void> {
  assert.match(await playground.run(accumulating("a[i] * scale")), /^Finished/);
  await playground.expectCell("out", "7", "70");
}

/** Runs a script in the worker before the engine. */
async function prepareWorker(site: Site, script: string): Promise<void> {
  site.overrides.set("worker.js", `${script};\n${await readFile(join(DIST, "worker.js"), "utf8")}`);
}

async function inWorker(playground: Playground, script: string): Promise<void> {
  const worker = playground.page.workers().at(-1);
  assert.ok(worker);
  await worker.evaluate(script);
}

test("Stop ends an endless loop on the host", async (visit) => {
  const playground = await visit.start();
  await playground.write(ENDLESS_HOST_LOOP);
  await playground.button("Run").click();
  await shows(await playground.panel("Output"), /begun/);
  await playground.button("Stop").click();
  await shows(playground.status, /^Stopped/);
  await expectNextRunWorks(playground);
});

test("an endless kernel ends, by Stop on the simulator and by its fuel on a GPU", async (visit) => {
  const playground = await visit.start();
  await playground.useDevice("sim");
  await playground.write(ENDLESS_KERNEL);
  await playground.button("Run").click();
  await shows(playground.status, /^Running/);
  await playground.button("Stop").click();
  // The status says so if the launch had not begun, and a notice if the worker had to be replaced.
  await playground.page.getByText(/^Stopped/).waitFor();

  await playground.useDevice("webgpu");
  await playground.run();
  const findings = await playground.panel("Findings");
  await shows(findings, /error: limit\s*line 6/);
  assert.doesNotMatch(await findings.innerText(), /was checked/, "the check must not run the kernel again");
  await expectNextRunWorks(playground);
});

test("Stop replaces a worker that does not answer", async (visit) => {
  const playground = await visit.start();
  await inWorker(playground, "self.onmessage = () => { for (;;); }");
  await playground.button("Run").click();
  await playground.button("Stop").click();
  await shows(playground.notice, /had to be restarted/);
  await expectNextRunWorks(playground);
});

test("a lost device is opened again, and reported if work was lost with it", async (visit) => {
  await prepareWorker(
    visit.site,
    `const request = GPUAdapter.prototype.requestDevice;
    GPUAdapter.prototype.requestDevice = async function (...options) {
      return (self.device = await request.apply(this, options));
    }`,
  );
  const playground = await visit.start();
  await playground.useDevice("webgpu");
  await playground.run(accumulating("a[i]"));
  await inWorker(playground, "self.device.destroy()");
  assert.match(await playground.launch(), /^Finished/);
  await playground.expectCell("out", "7", "14");

  await inWorker(playground, "GPUQueue.prototype.submit = () => self.device.destroy()");
  assert.match(await playground.launch(), /^Failed/);
  await shows(await playground.panel("Findings"), /error: device[^]*lost/);
  await expectNextRunWorks(playground);
});

test("a crash of the worker keeps the text and the dropped files", async (visit) => {
  const playground = await visit.start();
  await playground.drop("note.txt", "still here");
  await playground.write('print(open("note.txt").read())');
  await inWorker(playground, "reportError(new WebAssembly.RuntimeError('unreachable'))");
  await shows(playground.notice, /engine crashed/);
  await playground.run();
  await shows(await playground.panel("Output"), /still here/);
  visit.faults.length = 0;
});

test("an engine that could not be fetched is tried again", async (visit) => {
  visit.site.overrides.set("ndlab_bg.wasm", null);
  const playground = await visit.open();
  await shows(playground.notice, /engine could not start/);
  visit.site.overrides.clear();
  await expectNextRunWorks(playground);
  visit.faults.length = 0;
});

test("an array too large for memory is refused", async (visit) => {
  const playground = await visit.start();
  await playground.run("import numpy as np\nall = [np.ones(100_000_000) for _ in range(100)]\n");
  await shows(await playground.panel("Findings"), /error: limit\s*line 2/);
  await expectNextRunWorks(playground);
});

const BROKEN_STORAGE = {
  full: "for (let size = 1 << 22, key = 0; size; ) try { localStorage[key++] = 'x'.repeat(size) } catch { size >>= 1 }",
  blocked: `for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError"); } });`,
};

for (const [state, script] of Object.entries(BROKEN_STORAGE)) {
  test(`with ${state} storage the page warns, and offers the text`, async (visit) => {
    const profile = await visit.profile();
    await profile.addInitScript(script);
    const playground = await visit.start(profile);
    await expectNextRunWorks(playground);
    await shows(playground.notice, /storage is full or blocked/);
    const { bytes } = await playground.download(playground.notice.getByRole("button", { name: "Download" }));
    assert.equal(bytes.toString(), accumulating("a[i] * scale"));
  });
}

test("the content security policy stops inline script", async (visit) => {
  const { page } = await visit.start();
  await page.evaluate(() => {
    document.body.insertAdjacentHTML("beforeend", `<img src="icon.svg" onload="document.title = 'ran'">`);
  });
  await eventually(() => {
    assert.match(visit.faults.join(), /Content Security Policy/);
  });
  assert.notEqual(await page.title(), "ran");
  visit.faults.length = 0;
});
