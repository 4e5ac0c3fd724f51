// Examples, lessons and explanations are fetched when they are wanted. They may come late, or not at all.

import assert from "node:assert/strict";
import { brotliCompressSync } from "node:zlib";

import { inBrowser, type Playground, shows } from "./playground";
import { fetchedBytes, type Site } from "./site";

const test = inBrowser({ webgpu: false });

const READER = "ndlab-reader_bg.wasm";

/** Holds a file back, and gives a function that lets it through and waits until the page has had it. */
function hold(site: Site, file: string): (playground: Playground) => Promise<void> {
  let release: (value: undefined) => void = () => undefined;
  site.overrides.set(file, new Promise((resolve) => (release = resolve)));
  return async ({ page }) => {
    const response = page.waitForResponse((response) => response.url().endsWith(file));
    release(undefined);
    await (await response).finished();
    await page.waitForTimeout(500);
  };
}

test("the first result needs under 2 MB, compressed", async (visit) => {
  await visit.start();
  const bytes = fetchedBytes(visit.site, brotliCompressSync);
  assert.ok(visit.site.fetched.has("ndlab_bg.wasm"));
  assert.ok(bytes < 2e6, `${bytes} bytes; docs/contributing.md says how to save some`);
});

test("a late example leaves alone what was typed meanwhile", async (visit) => {
  const release = hold(visit.site, "examples.json");
  const playground = await visit.open("#example=reduction");
  await shows(playground.status, /^Opening/);
  await playground.write("mine = 1");
  await release(playground);
  await shows(playground.editor, /^mine = 1$/);
  await shows(playground.button(/^Documents/), /untitled\.py/);
});

test("a late lesson leaves alone an example that was opened meanwhile", async (visit) => {
  const release = hold(visit.site, READER);
  const playground = await visit.open("#lesson=03-guards");
  await playground.openExample("Histogram");
  await release(playground);
  await shows(playground.button(/^Documents/), /histogram\.py/);
});

test("the menu opens before the examples have come", async (visit) => {
  const release = hold(visit.site, "examples.json");
  const playground = await visit.start();
  await playground.button("Examples").click();
  const card = playground.page.getByRole("dialog").getByRole("button", { name: /^Histogram/ });
  await shows(card, /^Histogram\s+CUDA$/);
  await release(playground);
  await shows(card, /^Histogram\s+CUDA\s+\w+/);
});

for (const [link, file, name] of [
  ["#example=reduction", "examples.json", /reduction\.py/],
  ["#lesson=03-guards", READER, /03-guards/],
] as const) {
  test(`${link} survives the failure of ${file}`, async (visit) => {
    visit.site.overrides.set(file, null);
    const playground = await visit.open(link);
    await shows(playground.notice, /could not be opened/);
    assert.match(await playground.settled(), /^Finished/);
    visit.site.overrides.delete(file);
    await playground.page.reload();
    await shows(playground.button(/^Documents/), name);
  });
}

test("an explanation that fails says so, and opens at the next try", async (visit) => {
  visit.site.overrides.set("codes/name.md", null);
  const playground = await visit.start();
  await playground.run("print(missing)");
  const explain = (await playground.panel("Findings")).getByRole("button", { name: "Explain" });
  await explain.click();
  await shows(playground.notice, /explanation could not be opened/);
  visit.site.overrides.clear();
  await explain.click();
  await playground.page.getByRole("dialog").getByRole("button", { name: "Open and run" }).first().waitFor();
  assert.equal(await playground.notice.count(), 0);
});

test("an answer whose lesson failed to load gets it when it is opened again", async (visit) => {
  const playground = await visit.open("#lesson=03-guards");
  await shows(playground.button(/^Documents/), /03-guards/);
  await playground.write("mine = 1");
  visit.site.overrides.set(READER, null);
  await playground.page.reload();
  await shows(playground.notice, /lesson could not be opened/);
  visit.site.overrides.clear();
  await playground.button(/^Documents/).click();
  await playground.button(/^03-guards/).click();
  await playground.page.getByRole("region", { name: "Lesson text" }).waitFor({ timeout: 10_000 });
  await shows(playground.editor, /^mine = 1$/);
  assert.equal(await playground.notice.count(), 0);
});
