// The course, as a learner and a teacher meet it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { eventually, inBrowser, Playground, shows } from "./playground";

const test = inBrowser({ webgpu: false });

const LESSONS = join(import.meta.dirname, "../../www/lessons");
const COMMAND = process.env.NDLAB ?? join(import.meta.dirname, "../../target/debug/ndlab");

function lessonText(playground: Playground) {
  return playground.page.getByRole("region", { name: "Lesson text" });
}

async function check(playground: Playground): Promise<string> {
  await playground.button("Check").click();
  await shows(playground.status, /^Checked/);
  return playground.page.getByRole("tabpanel", { name: "Verdict" }).innerText();
}

async function answer(playground: Playground): Promise<string> {
  const [download] = await Promise.all([
    playground.page.waitForEvent("download"),
    playground.page.keyboard.press("ControlOrMeta+s"),
  ]);
  return readFile(await download.path(), "utf8");
}

async function edit(playground: Playground, old: string, replacement: string): Promise<void> {
  const text = await answer(playground);
  assert.ok(text.includes(old), old);
  await playground.write(text.replace(old, replacement));
}

async function useSolution(playground: Playground): Promise<void> {
  await lessonText(playground).getByText("Solution", { exact: true }).click();
  await playground.button("Put it in the editor").click();
}

test("a learner solves the first lesson, and finds it solved on coming back", async (visit) => {
  const playground = await visit.start();
  assert.ok(![...visit.site.fetched].some((path) => path.startsWith("lessons/")), "lessons load on demand");
  await playground.button("Lessons").click();
  await playground.button(/^1\. One element each/).click();
  await shows(lessonText(playground), /each run of it is a thread/);
  assert.match(
    await check(playground),
    /element \[0\] of the result is 0[^]*smallest input[^]*expected[^]*your result/i,
  );

  await playground.button("Show hint 1 of 3").click();
  await shows(lessonText(playground), /What would its body be/);
  assert.doesNotMatch(await lessonText(playground).innerText(), /needs no loop/);
  await edit(playground, "out[i] = 0", "out[i] = a[i] + b[i]");
  await playground.run();
  await shows(await playground.panel("Output"), /23 71 14 81 25 89/);
  assert.match(await check(playground), /Solved/);
  await lessonText(playground).getByText("Solution", { exact: true }).click();
  await playground.button("Next: Working in groups").click();
  await shows(playground.editor, /def square/);
  await shows(lessonText(playground), /Solution\s+Start again/);
  assert.equal(await lessonText(playground).evaluate((text) => text.scrollTop), 0);
  assert.match(await check(playground), /never written/);
  await playground.button("Add it to the program").click();
  await playground.run();
  await shows(await playground.panel("Output"), /^\[.*\]\n\[.*\]/);

  await playground.page.reload();
  await shows(lessonText(playground), /^Working in groups/);
  await playground.button("Lessons").click();
  await shows(playground.page.getByRole("dialog"), /1 of \d+ solved/);
  await playground.button(/^1\. One element each Solved/).click();
  await shows(playground.editor, /a\[i\] \+ b\[i\]/);
  await shows(lessonText(playground), /What would its body be/);
});

test("each spelling keeps its own answer, and starting again can be undone", async (visit) => {
  const playground = await visit.open("#lesson=03-guards");
  await shows(playground.editor, /cuda\.grid/);
  await playground.write("# mine\n");
  await playground.button("SYCL").click();
  await shows(lessonText(playground), /Work-groups come whole/);
  await shows(playground.editor, /get_global_id/);
  await useSolution(playground);
  assert.match(await check(playground), /Solved/);

  await playground.button("CUDA").click();
  await shows(playground.editor, /^# mine/);
  await playground.button("Start again").click();
  await shows(playground.editor, /cuda\.grid/);
  await playground.editor.press("ControlOrMeta+z");
  await shows(playground.editor, /^# mine/);
});

test("the page and the command give the same verdict on the same input", async (visit) => {
  const folder = await mkdtemp(join(tmpdir(), "ndlab-"));
  const playground = await visit.start();
  for (const [lesson, kernel] of [
    ["05-swapped-axes", /def mirror/],
    ["15-missing-barrier", /def pass_round/],
    ["23-coalescing", /WIDE, TALL/],
    ["29-long-scan", /def scan_pieces/],
  ] as const) {
    await playground.page.goto(`${visit.site.url}#lesson=${lesson}`);
    await shows(playground.editor, kernel);
    const shown = (await check(playground)).toLowerCase().replace(/\s+/g, " ");
    await writeFile(join(folder, "answer.py"), await answer(playground));
    const marked = spawnSync(COMMAND, ["grade", join(LESSONS, `${lesson}.md`), folder, "--json"], { encoding: "utf8" });
    assert.equal(marked.status, 1, marked.error?.message ?? marked.stderr);
    const { results } = JSON.parse(marked.stdout) as { results: [{ message: string; inputs: [{ rows: string[][] }] }] };
    assert.ok(shown.includes(results[0].message.toLowerCase().replaceAll("`", "")), shown);
    assert.ok(shown.includes(results[0].inputs[0].rows.flat().join(" ")), shown);
  }
  await rm(folder, { recursive: true });
});

test("an endless answer can be stopped, and the next check works", async (visit) => {
  const playground = await visit.open("#lesson=01-one-element-each");
  await shows(playground.editor, /def add/);
  await edit(playground, "out[i] = 0", "for k in range(10**15): out[i] = k");
  await playground.button("Check").click();
  await shows(playground.status, /Checking your answer/);
  await playground.button("Stop").click();
  await shows(playground.status, /^Ready/);
  await useSolution(playground);
  assert.match(await check(playground), /Solved/);
});

test("a teacher's file opens, travels in a link, and can neither run script nor fetch", async (visit) => {
  const hostile = [
    "<script>document.title = 'taken'</script> <img src='pixel.png' onerror=\"document.title = 'taken'\">",
    "![a](pixel.png) [click](javascript:document.title='taken')",
    `![b](data:image/svg+xml;base64,${btoa(
      `<svg xmlns="http://www.w3.org/2000/svg"><image href="${visit.site.url}pixel.png" width="9" height="9"/></svg>`,
    )})`,
  ].join("\n\n");
  const original = await readFile(join(LESSONS, "02-groups.md"), "utf8");
  const teacher = await visit.start();
  await teacher.drop(
    "week.md",
    original.replace("Working in groups", "Mine").replace("## Task", `${hostile}\n\n## Task`),
  );
  await shows(lessonText(teacher), /^Mine[^]*<script>/);
  await teacher.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await teacher.button("Copy link to lesson").click();
  await teacher.button("Copied").waitFor();

  const student = await visit.open(await teacher.page.evaluate(() => navigator.clipboard.readText()));
  await useSolution(student);
  assert.match(await check(student), /Solved/);
  await student.page.reload();
  await shows(lessonText(student), /^Mine\s+Solved/);
  assert.equal(await lessonText(student).locator("script, a, [onerror]").count(), 0);
  assert.notEqual(await student.page.title(), "taken");
  assert.ok(!visit.site.fetched.has("pixel.png"));

  await teacher.drop("notes.md", original.replace("## Check", "## Notes"));
  await shows(teacher.notice, /line \d+: the lesson has no/);
});

test("a link to no lesson says so, and leaves a page that works", async (visit) => {
  for (const [name, reason] of [
    ["99-missing", /does not have it/],
    ["../index", /not a lesson's name/],
  ] as const) {
    const playground = await visit.open(`#lesson=${name}`);
    await shows(playground.notice, reason);
    assert.match(await playground.settled(), /^Finished/);
  }
});

test("a lesson that was never opened works offline", async (visit) => {
  const { page } = await visit.start(await visit.profile({ serviceWorkers: "allow" }));
  await eventually(async () => {
    assert.ok(await page.evaluate(() => navigator.serviceWorker.controller !== null));
  });
  visit.site.close();
  await page.reload();
  const playground = new Playground(page);
  await playground.button("Lessons").click();
  await playground.button(/The tiled matrix product/).click();
  await useSolution(playground);
  assert.match(await check(playground), /Solved/);
});
