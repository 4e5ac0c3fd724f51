// Starts the engine in its worker. Any failure here must reach the page as the worker's `error` event.

import start from "./ndlab-worker.js";

self.addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof WebAssembly.RuntimeError || event.reason instanceof RangeError) {
    reportError(event.reason);
  }
});
start().catch(reportError);
