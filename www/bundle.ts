// Adds the scripts, the styles and the offline cache to the site that Trunk is building.

import { createHash } from "node:crypto";
import { copyFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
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
    reading: "src/reading.ts",
    "package-example": "src/package-example.ts",
  },
  external: ["./ndlab-page.js", "./ndlab-reader.js"],
  loader: { ".css": "text" },
});
// The package's script, bundled into those above, looks for this file beside itself.
copyFileSync(join(import.meta.dirname, "../target/package/ndlab_bg.wasm"), join(site, "ndlab_bg.wasm"));
publishCourse(site);
const examples = join(import.meta.dirname, "examples");
const texts = readdirSync(examples).map((file) => [file, readFileSync(join(examples, file), "utf8")]);
writeFileSync(join(site, "examples.json"), JSON.stringify(texts));
cpSync(join(import.meta.dirname, "../docs/codes"), join(site, "codes"), { recursive: true });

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
