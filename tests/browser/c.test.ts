// Kernels in C: a document that is all C, and C within a Python string.

import assert from "node:assert/strict";
import { describe } from "node:test";

import { inBrowser, shows } from "./playground";

const squares = `__kernel void squares(__global int *out)
{
    const int i = get_global_id(0);
    out[i] = i * i;
}
`;

describe("C in the page", () => {
  const test = inBrowser({ webgpu: true });

  test("a .cl file is highlighted, launched from the form, and checked while it is typed", async (visit) => {
    const playground = await visit.start();
    const device = await playground.useDevice("webgpu");
    await playground.openExample("Blur in OpenCL C");
    await shows(playground.page.locator(".cm-content .token-keyword").first(), /__constant/);
    await playground.run(squares);
    await playground.panel("Launch");
    assert.ok((await playground.launch()).includes(device));
    await playground.expectCell("out", "7", "49");

    await playground.write(squares.replace("i * i", "i * j"));
    await shows(await playground.panel("Findings"), /j.* is not declared/);
  });

  test("the document's language follows what is pasted, and undo goes back across it", async (visit) => {
    const playground = await visit.start();
    assert.match(await playground.run(`/* Each takes its index\nfrom the launch. */\n${squares}`), /^Finished/);
    await playground.button("Documents: vector-add.cl").waitFor();
    await shows(playground.page.locator(".cm-content .token-keyword").first(), /__kernel/);
    assert.match(await playground.launch(), /checked, no faults found/);
    await playground.expectCell("out", "7", "49");

    await playground.editor.press("ControlOrMeta+z");
    await playground.button("Documents: vector-add.py").waitFor();
    await playground.run(`source = """\n${squares}"""\nprint(len(source.split()))`);
    await shows(await playground.panel("Output"), /^17/);
  });

  test("C within a Python string is highlighted, and its transformations are one launch", async (visit) => {
    const playground = await visit.start();
    const device = await playground.useDevice("webgpu");
    assert.ok((await playground.openExample("Fused transformations")).includes(`1 launch on ${device}`));
    await shows(playground.page.locator(".cm-content .token-type", { hasText: "endfor" }), /%endfor/);
    await shows(await playground.panel("Output"), /35% of the points/);
  });
});
