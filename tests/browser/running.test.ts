// From the editor to the arrays, with WebGPU and without.

import assert from "node:assert/strict";
import { describe } from "node:test";

import { inBrowser, type Playground, shows } from "./playground";
import { accumulating } from "./programs";

async function editRunAndRelaunch(playground: Playground, device: string): Promise<void> {
  assert.ok((await playground.run(accumulating("a[i] * scale"))).includes(`1 launch on ${device}`));
  await shows(await playground.panel("Output"), /sum 280/);
  await playground.expectCell("out", "3", "30");

  await playground.field("Value of scale").fill("100");
  assert.ok((await playground.launch()).includes(device));
  await playground.expectCell("out", "3", "330");
  // The first cell had 0 added to it.
  assert.equal(await playground.page.locator("[role=gridcell].changed").count(), 7);

  await playground.run(accumulating("a[i] - scale"));
  await playground.expectCell("out", "3", "-7");
}

describe("with WebGPU", () => {
  const test = inBrowser({ webgpu: true });

  test("a kernel is edited, run, launched from the form and read", async (visit) => {
    const playground = await visit.start();
    await editRunAndRelaunch(playground, await playground.useDevice("webgpu"));
    await shows(await playground.panel("WGSL"), /Copy/);
    await shows(playground.page.getByRole("textbox", { name: "Generated code" }), /var<storage/);
  });

  test("a run on the GPU gets the simulator's findings", async (visit) => {
    const playground = await visit.start();
    const device = await playground.useDevice("webgpu");
    assert.ok((await playground.openExample("A missing barrier")).includes(device));
    await shows(await playground.panel("Findings"), /data-race[^]*syncthreads/);

    await playground.openExample("A missing guard");
    await shows(await playground.panel("Findings"), /out-of-bounds/);
    await playground.button("Show the moment").click();
    await shows(playground.page.getByRole("tabpanel", { name: "Debugger" }), /Line \d+ is next/);
  });

  test("a refused launch keeps the arrays, and the form goes with its kernel", async (visit) => {
    const playground = await visit.start();
    await playground.run(accumulating("a[i]"));
    await playground.launch();
    await playground.field("Local size 0").fill("7");
    await playground.field("Global size 0").fill("99999999999999");
    await playground.button("Launch").click();
    await playground.page.locator(".launch > .problem").waitFor();
    await playground.field("Global size 0").fill("14");
    await playground.launch();
    await playground.expectCell("out", "5", "15");

    await playground.run("print(1)");
    await shows(await playground.panel("Launch"), /No kernel to launch/);
  });

  test("float64 lines are marked as emulated, and hovering shows a type", async (visit) => {
    const playground = await visit.start();
    await playground.useDevice("webgpu");
    await playground.openExample("float32 against float64");
    await shows(await playground.panel("Findings"), /Line 15 computes in float64[^]*This device has no float64/);
    assert.equal(await playground.page.locator(".mark-emulated").count(), 1);
    await playground.pointAt("precise");
    await shows(playground.page.locator(".cm-tooltip-hover"), /precise: float64/);
  });

  test("every example runs, and only those about faults have any", async (visit) => {
    const playground = await visit.start();
    await playground.useDevice("webgpu");
    await playground.button("Examples").click();
    const titles = await playground.page.getByRole("dialog").locator("li strong").allInnerTexts();
    await playground.button("Close").click();
    assert.ok(titles.length >= 8);
    for (const title of titles) {
      const wanted = title.startsWith("A missing") ? /1 error/ : /^Playing|no faults/;
      assert.match(await playground.openExample(title), wanted, title);
    }
  });
});

describe("without WebGPU", () => {
  const test = inBrowser({ webgpu: false });

  test("the first visit shows a result with no click, and says how to get WebGPU", async (visit) => {
    const playground = await visit.start();
    await shows(playground.page.getByRole("grid"), /0\.5\s+1\.5\s+2\.5/);
    await playground.button("No WebGPU here").click();
    await shows(playground.page.getByRole("tabpanel", { name: "Devices" }), /offers no WebGPU[^]*sim:gpu:0/);
  });

  test("the editor appears, and takes text, before the engine has loaded", async (visit) => {
    let release = (value: undefined): void => value;
    visit.site.overrides.set("ndlab_bg.wasm", new Promise((resolve) => (release = resolve)));
    const playground = await visit.open();
    await shows(playground.status, /Loading the engine/);
    await playground.write("print(6 * 7)");
    release(undefined);
    await playground.run();
    await shows(await playground.panel("Output"), /^42/);
  });

  test("a kernel is edited, run, launched from the form and read", async (visit) => {
    const playground = await visit.start();
    await editRunAndRelaunch(playground, await playground.useDevice("sim"));
  });

  test("a file of kernels alone is launched on new arrays, and the launch becomes code", async (visit) => {
    const playground = await visit.start();
    await playground.run(
      "from numba import cuda\n\n@cuda.jit\ndef mark(grid):\n    x, y = cuda.grid(2)\n    grid[y, x] += 100 * y\n",
    );
    await playground.button("2-D").click();
    const fields = { "Global size 0": "6", "Global size 1": "4", "Local size 0": "3", "Local size 1": "2" };
    for (const [name, value] of Object.entries({ ...fields, "Shape of grid": "4, 6" })) {
      await playground.field(name).fill(value);
    }
    await playground.field("Type of grid").selectOption("int16");
    await playground.field("Fill of grid").selectOption("0, 1, 2…");
    await shows(playground.page.locator(".ndrange"), /2 × 2 blocks of 3 × 2 threads/);
    await playground.launch();
    await playground.launch();
    await playground.expectCell("grid", "3, 5", "623");

    await playground.button("Copy into the file").click();
    await shows(playground.editor, /mark\[/);
    await playground.run();
    await playground.expectCell("grid", "3, 5", "323");
  });

  test("errors are underlined while typing, and names are completed and explained", async (visit) => {
    const playground = await visit.start();
    await playground.write(accumulating("a[i] * scael"));
    await shows(playground.page.locator(".cm-lintRange-error"), /^scael$/);
    await playground.write("from numba import cuda\n");
    await playground.page.keyboard.type("cuda.synct");
    await shows(playground.page.getByRole("listbox"), /syncthreads/);
    await playground.write("from numba import cuda\ncuda.to_device\n");
    await playground.pointAt("to_device");
    await shows(playground.page.locator(".cm-tooltip-hover"), /to_device\(/);
  });

  test("ten million elements are scrolled, plotted and mapped a window at a time", async (visit) => {
    const playground = await visit.start();
    const { page } = playground;
    await playground.run("import numpy as np\nbig = np.arange(10_000_000, dtype=np.int32)\n");
    await page.getByRole("grid").evaluate((table) => (table.scrollTop = table.scrollHeight));
    await shows(page.getByRole("grid"), /9999999/);
    assert.ok((await page.getByRole("gridcell").count()) < 1000);
    await playground.showArray("big", "Plot");
    await shows(page.locator(".tab-panel .chart").first(), /8,000,000/);
    await playground.showArray("big", "Heat map");
    await shows(page.locator(".colour-legend"), /^0\s+9999999$/);
  });

  test("the timeline counts the bytes moved, and figures are drawn", async (visit) => {
    const playground = await visit.start();
    await playground.openExample("Heat on a plate");
    const timeline = await playground.panel("Timeline");
    await shows(timeline, /60 launches[^]*To device: 48 KiB[^]*To host: 24 KiB[^]*spare\s+USM device\s+on the device/);
    await playground.openExample("Histogram");
    const figure = (await playground.panel("Figures")).getByRole("img");
    assert.ok(
      (await figure.evaluate((image: HTMLImageElement) => image.decode().then(() => image.naturalWidth))) > 100,
    );
  });
});
