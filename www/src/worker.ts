// Starts the engine in its worker. Any failure here must reach the page as the worker's `error` event.

import start, { __servePlayground } from "ndlab";

declare module "ndlab" {
  function __servePlayground(): void;
}

self.addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof WebAssembly.RuntimeError || event.reason instanceof RangeError) {
    reportError(event.reason);
  }
});
start().then(__servePlayground).catch(reportError);
