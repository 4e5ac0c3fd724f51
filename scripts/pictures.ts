// Takes the pictures of docs/images. Run it through scripts/pictures.

import { join } from "node:path";

import { launchBrowser, type Playground, shows, Visit } from "../tests/browser/playground";
import { serve } from "../tests/browser/site";

interface Scene {
  address: string;
  colorScheme: "light" | "dark";
  arrange: (playground: Playground) => Promise<unknown>;
}

const SCENES: Record<string, Scene> = {
  playground: {
    address: "#example=missing-barrier",
    colorScheme: "light",
    arrange: (playground) => playground.settled(),
  },
  debugger: {
    address: "#example=reduction",
    colorScheme: "dark",
    async arrange(playground) {
      await playground.settled();
      await playground.button("Debug").click();
      for (let barrier = 0; barrier < 3; barrier++) await playground.button(/^On to a barrier/).click();
    },
  },
  profile: {
    address: "#example=tiled-matmul",
    colorScheme: "light",
    async arrange(playground) {
      await playground.settled();
      await shows(await playground.panel("Profile"), /Bank conflicts/);
    },
  },
  lesson: {
    address: "#lesson=03-guards",
    colorScheme: "light",
    async arrange(playground) {
      await playground.button("Check").click();
      await shows(playground.status, /^Checked/);
    },
  },
  live: {
    address: "#example=live-mandelbrot",
    colorScheme: "dark",
    arrange: (playground) => playground.settled(),
  },
};

/** Time for drawing and for transitions, which no element announces. */
const SETTLING_MS = 2000;

const browser = await launchBrowser(true);
for (const [name, { address, colorScheme, arrange }] of Object.entries(SCENES)) {
  const visit = new Visit(browser, await serve());
  const playground = await visit.open(address, await visit.profile({ colorScheme }));
  await arrange(playground);
  await playground.page.waitForTimeout(SETTLING_MS);
  await playground.page.screenshot({ path: join(import.meta.dirname, `../docs/images/${name}.png`) });
  await visit.end();
}
await browser.close();
