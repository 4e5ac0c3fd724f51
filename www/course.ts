// Copies the lessons to the site, with the list of them that the page shows.

import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

export function publishCourse(site: string): void {
  const [source, target] = [join(import.meta.dirname, "lessons"), join(site, "lessons")];
  const files = readdirSync(source).filter((file) => file.endsWith(".md"));
  const listings = files.sort().map((file) => {
    const [, header = ""] = readFileSync(join(source, file), "utf8").split(/^\uFEFF?---\s*$/m);
    const field = (key: string): string => new RegExp(`^${key}:(.*)$`, "m").exec(header)?.[1]?.trim() ?? "";
    return { id: basename(file, ".md"), title: field("title"), part: field("part"), summary: field("summary") };
  });
  cpSync(source, target, { recursive: true });
  writeFileSync(join(target, "course.json"), JSON.stringify(listings));
}
