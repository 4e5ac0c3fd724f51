// The debugger, the traces and the profile.

import assert from "node:assert/strict";

import { eventually, inBrowser, type Playground, shows, type Visit } from "./playground";

const test = inBrowser({ webgpu: true });

async function openExample(visit: Visit, name: string): Promise<Playground> {
  const playground = await visit.open(`#example=${name}`);
  await playground.settled();
  return playground;
}

/** The values drawn in the cells of a memory, once the first is `first`. */
function startsWith(playground: Playground, memory: string, first: string): Promise<void> {
  const cells = playground.page.getByRole("img", { name: `Cells of ${memory}` }).locator("text.value");
  return eventually(async () => {
    assert.equal(await cells.first().textContent(), first);
  });
}

test("a tree reduction is stepped forwards and backwards", async (visit) => {
  const playground = await openExample(visit, "reduction");
  const { page } = playground;
  const [coming, comingLine] = [playground.field("Coming step"), page.locator(".line-coming")];
  const addition = await page.locator(".cm-line", { hasText: "+=" }).boundingBox();
  const gutter = await page.locator(".gutter-breakpoints").boundingBox();
  assert.ok(addition && gutter);
  await page.mouse.click(gutter.x + gutter.width / 2, addition.y + addition.height / 2);
  await playground.button("Debug").click();

  // Before each round, the first cell holds the sum of every (2 * active)th number below 64.
  const rounds = [32, 16, 8, 4, 2, 1].map((active) => ({ active, sum: (32 / active) * (32 - active) }));
  const expectRound = async ({ active, sum }: { active: number; sum: number }) => {
    await shows(coming, new RegExp(`for ${active} of the 64 work-items of group 0`));
    await shows(comingLine, /\+= scratch/);
    await startsWith(playground, "scratch", String(sum));
  };
  for (const round of rounds) {
    if (round.active < 32) await playground.button(/^On to a breakpoint/).click();
    await expectRound(round);
  }
  const rows = page.getByRole("table", { name: "Work-items" }).getByRole("row");
  await shows(rows.nth(1), /scratch\[0\] ← scratch\[0\], scratch\[1\]/);
  await shows(rows.nth(2), /idle/);

  await playground.button(/^Step \(/).click();
  await startsWith(playground, "scratch", "2016");
  for (const round of rounds.toReversed()) {
    await page.keyboard.press(round.active === 1 ? "Shift+F10" : "Shift+F8");
    await expectRound(round);
  }
  await playground.button(/^On to a barrier/).click();
  await shows(comingLine, /group_barrier/);
  await playground.field("Time").press("End");
  await shows(coming, /Group 0 has finished\. 6 barriers passed/);

  await playground.button("Cell").click();
  await shows(page.locator(".origins figcaption"), /sums\[0\] = 2016: work-item 0 of group 0 writes it/);
});

test("a race is followed from its finding to its picture, and another schedule changes its answer", async (visit) => {
  const playground = await openExample(visit, "missing-barrier");
  const { page } = playground;
  await playground.button("Show the moment").click();
  await shows(page.locator(".line-coming"), /values\[thread\] = tile/);
  const sides = page.getByRole("group", { name: "Sides of the finding" }).getByRole("button");
  await shows(sides.first(), /Work-item 31 of group 0 reads tile\[32\] on line 14/);
  await shows(sides.last(), /Work-item 32 of group 0 writes tile\[32\] on line 13/);
  assert.equal(await page.locator(".time-chart text.side").count(), 2);
  await sides.last().click();
  await shows(page.locator(".line-coming"), /tile\[thread\] = values/);
  await shows(page.locator('.item-rows [aria-current="true"]'), /^32\s.*tile\[32\] ← values\[32\]/);

  await playground.button("Try another schedule").click();
  await playground.settled();
  const first = await (await playground.panel("Output")).innerText();
  await playground.button("Schedule 1").click();
  await eventually(async () => {
    const second = await (await playground.panel("Output")).innerText();
    assert.match(second, /^\[/);
    assert.notEqual(second, first);
  });

  await playground.panel("Findings");
  await playground.button("Explain").click();
  await shows(page.getByRole("dialog"), /nothing orders the two/);
  await playground.button("Open and run").last().click();
  await shows(await playground.panel("Findings"), /Nothing found/);
});

test("padding a tile shows in the profile, against the run before", async (visit) => {
  const transpose = (columns: number) => `import numpy as np
from numba import cuda
@cuda.jit
def transpose(a, out):
    tile = cuda.shared.array((32, ${columns}), np.float32)
    x, y = cuda.threadIdx.x, cuda.threadIdx.y
    tile[y, x] = a[y, x]
    cuda.syncthreads()
    out[y, x] = tile[x, y]
a = np.ones((32, 32), np.float32)
transpose[1, (32, 32)](a, a.copy())
`;
  const playground = await visit.start();
  await playground.useDevice("sim");
  await playground.run(transpose(32));
  await playground.page.locator(".mark-costly").click();
  const profile = playground.page.getByRole("tabpanel", { name: "Profile" });
  await shows(profile, /Bank conflicts\s+992/);
  await shows(profile, /reads tile\[x, y\]\. The costliest warp needs 32 passes/);

  await playground.run(transpose(33));
  await shows(profile, /Bank conflicts\s+0\s+↓ from 992/);
  assert.equal(await playground.page.locator(".mark-costly").count(), 0);
});
