// Starts the page, which is Rust, and then the offline cache.

import start from "./ndlab-page.js";

const splash = document.querySelector("#splash");
try {
  await start();
  splash?.remove();
} catch (error) {
  splash?.replaceChildren(`ndlab could not start. Reload the page to try again. (${String(error)})`);
  throw error;
}

// The page announces the engine, so that filling the cache never competes with the first download.
window.addEventListener(
  "ndlab-engine-ready",
  () => {
    keepForOffline().catch((error: unknown) => {
      console.info("ndlab will not work offline here:", error);
    });
  },
  { once: true },
);

async function keepForOffline(): Promise<void> {
  await navigator.serviceWorker.register("offline.js");
}
