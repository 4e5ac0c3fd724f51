// Links, the embedded view, saved documents and offline use.

import assert from "node:assert/strict";
import { deflateRawSync } from "node:zlib";

import { eventually, inBrowser, Playground, shows } from "./playground";

const test = inBrowser({ webgpu: false });

/** Version 1 of the link format, made without the page. */
function link(content: string | Buffer, version = 1): string {
  return `#program=${version}.${deflateRawSync(content).toString("base64url")}`;
}

test("a shared link opens in a fresh profile, and waits for Run", async (visit) => {
  const author = await visit.start();
  await author.write('print("grüß", 6 * 7)\n');
  await author.button("Share").click();

  const reader = await visit.open(await author.field("Link").inputValue());
  await shows(reader.editor, /grüß/);
  await eventually(async () => {
    assert.ok((await reader.field("Device").locator("option").count()) > 1, "the engine is loaded");
  });
  await shows(reader.status, /came from a link/);
  await shows(await reader.panel("Output"), /No output/);
  await reader.button("Run").click();
  await shows(await reader.panel("Output"), /^grüß 42/);
});

test("a link's text stays text", async (visit) => {
  const markup = "<img src=x onerror=alert(1)>";
  const playground = await visit.open(link(`${markup}\nprint("${markup}")\nraise ValueError("${markup}")`));
  await playground.run();
  await shows(await playground.panel("Findings"), /<img src=x/);
  await shows(await playground.panel("Output"), /<img src=x/);
  assert.equal(await playground.page.locator('img[src="x"]').count(), 0);
});

test("a link that is cut short, too new or too large says so", async (visit) => {
  const whole = link("a.py\n" + [...Array(500).keys()].join());
  const cases: [string, RegExp][] = [
    [whole.slice(0, 201), /damaged or cut short/],
    [whole.slice(0, 203), /damaged or cut short/],
    [link(Buffer.from([97, 10, 255])), /damaged or cut short/],
    [link("a.py\n", 2), /newer version/],
    [link(Buffer.alloc(200 << 20, "\n")), /more than the limit of 4 MiB/],
    ["#example=nothing", /example that does not exist/],
  ];
  const profile = await visit.profile();
  for (const [address, message] of cases) {
    const playground = await visit.open(address, profile);
    await shows(playground.notice, message);
    await playground.page.close();
  }
});

test("the embedded view runs in a frame, and keeps nothing", async (visit) => {
  const author = await visit.start();
  await author.write("print('in a frame')\n");
  await author.button("Share").click();
  visit.site.overrides.set("course.html", await author.field("Embedding HTML").inputValue());

  const { page } = await visit.open("course.html");
  const frame = page.frameLocator("iframe");
  await frame.getByRole("textbox", { name: "Program" }).pressSequentially("pass; ");
  await frame.getByRole("button", { name: "Run", exact: true }).click();
  await frame.getByRole("tab", { name: "Output" }).click();
  await shows(frame.getByRole("tabpanel"), /in a frame/);
  assert.equal(await frame.getByRole("button", { name: "Examples" }).count(), 0);
  assert.equal(await page.evaluate(() => localStorage.length + sessionStorage.length), 0);
});

test("named documents outlive a reload", async (visit) => {
  const playground = await visit.start();
  for (const name of ["first", "second"]) {
    await playground.button(/^Documents/).click();
    await playground.button("New document").click();
    await playground.write(`print("${name}")`);
    await playground.button(/^Documents/).click();
    await playground.field("Name").fill(name);
    await playground.button("Close").click();
  }
  await playground.page.reload();
  await shows(playground.editor, /second/);
  await playground.button(/^Documents/).click();
  await playground.button(/^first\.py/).click();
  await shows(playground.editor, /print\("first"\)/);
});

test("two tabs lose nothing of each other's", async (visit) => {
  const one = await visit.start();
  await one.write("shared = 1");
  const two = await visit.open("", one.page.context());
  await shows(two.editor, /shared = 1/);
  await two.write("shared = 2");
  await shows(one.editor, /shared = 2/);

  // A tab's own write raises no storage event there, so it stands for one that the tab missed.
  await two.page.close();
  await one.editor.focus();
  await one.page.evaluate(() => {
    const key = Object.keys(localStorage).find((key) => key.includes("document.")) ?? "";
    localStorage.setItem(key, JSON.stringify({ name: "theirs.py", text: "theirs = 3", modified: Date.now() + 1000 }));
  });
  await one.write("mine = 4");
  await shows(one.notice, /separate copy/);
  const texts = await one.page.evaluate(() => Object.values(localStorage).join());
  assert.match(texts, /theirs = 3/);
  assert.match(texts, /mine = 4/);
});

test("after one visit everything works offline", async (visit) => {
  const profile = await visit.profile({ serviceWorkers: "allow" });
  const { page } = await visit.start(profile);
  await eventually(async () => {
    assert.ok(await page.evaluate(() => navigator.serviceWorker.controller !== null));
  });
  visit.site.close();

  await page.reload();
  const playground = new Playground(page);
  await playground.settled();
  assert.match(await playground.openExample("Tree reduction"), /^Finished/);
  await shows(await playground.panel("Output"), /total: 523776/);
});
