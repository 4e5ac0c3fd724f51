// Times the debugger in the built site, in launches of a million work-items: from a key press to the updated page.
// Usage: CHROMIUM=... node --import tsx scripts/bench/stepping.ts

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { launchBrowser, type Playground, shows, Visit } from "../../tests/browser/playground";
import { serve } from "../../tests/browser/site";

const GROUP = 4000;
const STEPS = 30;

/** Presses a key, and waits until the debugger has drawn another step. */
function timeKey(playground: Playground, key: string, shiftKey: boolean): Promise<number> {
  return playground.page.locator(".debugger").evaluate(
    (panel, keystroke) =>
      new Promise<number>((resolve) => {
        const start = performance.now();
        new MutationObserver((_, observer) => {
          observer.disconnect();
          setTimeout(() => {
            panel.getBoundingClientRect();
            resolve(performance.now() - start);
          });
        }).observe(panel, { subtree: true, childList: true, characterData: true, attributes: true });
        window.dispatchEvent(new KeyboardEvent("keydown", keystroke));
      }),
    { key, shiftKey },
  );
}

const browser = await launchBrowser(false);
const visit = new Visit(browser, await serve());
const playground = await visit.start();
const program = readFileSync(join(import.meta.dirname, "../../tests/bench/reduce.py"), "utf8");
await playground.run(program.replace("1 << 26", "1 << 20").replace("else 50", "else 1"));
await playground.button("Debug").click();
await shows(playground.field("Coming step"), /of group 0/);

const start = performance.now();
await playground.field("Group").fill(String(GROUP));
await shows(playground.field("Coming step"), new RegExp(`of group ${GROUP}`));
console.log(`opening group ${GROUP}: ${(performance.now() - start).toFixed(0)} ms`);

for (const backwards of [false, true]) {
  const times = [];
  for (let step = 0; step < STEPS; step++) times.push(await timeKey(playground, "F10", backwards));
  times.sort((a, b) => a - b);
  const [median, worst] = [times[STEPS >> 1], times.at(-1)].map((time) => time?.toFixed(1));
  console.log(`a step ${backwards ? "back" : "forward"}: ${median} ms, and at worst ${worst} ms`);
  await shows(playground.page.locator(".scrubber"), new RegExp(`^Step ${backwards ? 0 : STEPS} of`));
}
await visit.end();
await browser.close();
