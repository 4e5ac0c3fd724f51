// Adds the scripts, the styles and the offline cache to the site that Trunk is building.

import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";

import { build, type BuildOptions } from "esbuild";

import { publishCourse } from "./course";

const site = process.env.TRUNK_STAGING_DIR;
if (site === undefined) {
  throw new Error("This script is a hook of `trunk build`; use scripts/build.");
}

const common: BuildOptions = {
  absWorkingDir: import.meta.dirname,
  outdir: site,
  bundle: true,
  minify: true,
  target: "es2022",
  logLevel: "warning",
};

await build({ ...common, entryPoints: { page: "styles/index.css" } });
await build({
  ...common,
  format: "esm",
  entryPoints: {
    page: "src/page.ts",
    worker: "src/worker.ts",
    editor: "src/editor/index.ts",
    images: "src/images.ts",
    "package-example": "src/package-example.ts",
  },
  external: ["./ndlab-page.js"],
  loader: { ".css": "text" },
});
// The package's script, bundled into those above, looks for this file beside itself.
copyFileSync(join(import.meta.dirname, "../target/package/ndlab_bg.wasm"), join(site, "ndlab_bg.wasm"));
publishCourse(site);

const files = readdirSync(site, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => relative(site, join(entry.parentPath, entry.name)).replaceAll("\\", "/"))
  .sort();
const digest = createHash("sha256");
for (const file of files) {
  digest.update(readFileSync(join(site, file)));
}
await build({
  ...common,
  entryPoints: { offline: "offline/offline.ts" },
  define: { SITE_FILES: JSON.stringify(files), SITE_VERSION: JSON.stringify(digest.digest("hex").slice(0, 16)) },
});
