// The page by keyboard, on a tablet, and as axe-core judges it.

import assert from "node:assert/strict";

import axe from "axe-core";
import type { Page } from "playwright-core";

import { eventually, inBrowser, shows } from "./playground";

const test = inBrowser({ webgpu: false });

async function expectNothingSerious(page: Page, view: string): Promise<void> {
  const { violations } = await page.evaluate<axe.AxeResults>(
    "axe.run({ preload: false, resultTypes: ['violations'] })",
  );
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${view}: ${id}: ${html}`)),
    [],
  );
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe-core finds nothing serious in a ${colorScheme} lesson`, async (visit) => {
    const playground = await visit.open("#course=cuda", await visit.profile({ colorScheme }));
    const { page } = playground;
    await playground.button(/^5\. /).waitFor();
    await page.evaluate(axe.source);
    await expectNothingSerious(page, "the course");
    await playground.button(/^2\. /).click();
    await playground.button("Show hint 1 of 3").click();
    await page.getByText("Solution", { exact: true }).click();
    for (const title of [/Guard/, /Two dim/]) {
      await playground.button("Check").click();
      await shows(playground.status, /^Checked/);
      await expectNothingSerious(page, "a lesson with its verdict");
      await playground.button(/^Next lesson/).click();
      await shows(page.getByRole("heading", { level: 2 }), title);
    }
  });

  test(`axe-core finds nothing serious in any ${colorScheme} view`, async (visit) => {
    const playground = await visit.start(await visit.profile({ colorScheme }));
    const { page } = playground;
    await page.evaluate(axe.source);
    await playground.openExample("A missing barrier");
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await expectNothingSerious(page, await tab.innerText());
    }
    for (const view of ["Plot", "Heat map"]) {
      await playground.showArray("values", view);
      await expectNothingSerious(page, view);
    }
    for (const dialog of [/^Documents/, "Examples", "Share", "Help"]) {
      await playground.button(dialog).click();
      await page.getByRole("dialog").waitFor();
      await expectNothingSerious(page, String(dialog));
      await page.keyboard.press("Escape");
    }
    await playground.openExample("Game of Life");
    await playground.button("Pause").click();
    await expectNothingSerious(page, "Live");
  });
}

test("the keyboard alone leaves the editor, moves a divider, and edits a cell", async (visit) => {
  const playground = await visit.start();
  const { keyboard } = playground.page;
  const focused = playground.page.locator(":focus").last();
  const tabTo = async (role: string) => {
    for (let presses = 0; (await focused.getAttribute("role")) !== role; presses++) {
      assert.ok(presses < 60, `Tab never reaches a ${role}`);
      await keyboard.press("Tab");
    }
  };
  await keyboard.press("Tab");
  await tabTo("textbox");
  await keyboard.press("Escape");
  await tabTo("separator");
  const share = Number(await focused.getAttribute("aria-valuenow"));
  await keyboard.press("ArrowUp");
  await playground.page.locator(`:focus[aria-valuenow="${share - 3}"]`).waitFor();

  await tabTo("tab");
  await keyboard.press("ArrowRight");
  await shows(focused, /Findings/);
  await tabTo("grid");
  await keyboard.press("ArrowRight");
  await playground.page.waitForFunction(() => document.querySelector<HTMLInputElement>(".cell-value")?.value === "1.5");
  await keyboard.press("Enter");
  await keyboard.type("123\n");
  await shows(playground.page.getByRole("grid"), /0\.5\s+123\.0\s+2\.5/);
});

test("a tablet and a phone get every control without scrolling sideways", async (visit) => {
  for (const width of [820, 390]) {
    const playground = await visit.start(await visit.profile({ viewport: { width, height: 1000 }, hasTouch: true }));
    await playground.button("Run").tap();
    await playground.settled();
    await playground.page.getByRole("tab", { name: "Output" }).tap();
    await shows(playground.page.getByRole("tabpanel"), /8 blocks of 128 threads/);
    for (const button of await playground.page.getByRole("banner").getByRole("button").all()) {
      const box = await button.boundingBox();
      assert.ok(box && box.x + box.width <= width && box.height >= 36, `${await button.innerText()} at ${width}`);
    }
  }
});

test("on a phone, a fault's underline and the tab that it leads to are in view", async (visit) => {
  const profile = await visit.profile({ viewport: { width: 390, height: 1000 }, hasTouch: true });
  const playground = await visit.open("#example=missing-barrier", profile);
  await playground.button("Show the moment").tap();
  const { page } = playground;
  for (const part of [page.locator(".cm-lintRange-error"), page.getByRole("tab", { name: "Trace", selected: true })]) {
    await eventually(async () => {
      const box = await part.last().boundingBox();
      assert.ok(box && box.x >= 0 && box.x + box.width <= 390);
    });
  }
});
