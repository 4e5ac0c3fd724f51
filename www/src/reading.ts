// Fetches the reader of lessons and notebooks when it is first needed, since most visits start without either.

import start, { lesson, notebook } from "./ndlab-reader.js";

let started: Promise<unknown> | undefined;

async function ready(): Promise<void> {
  started ??= start();
  try {
    await started;
  } catch (error) {
    started = undefined;
    throw new Error("a part of the site could not be loaded; reload the page to try again", { cause: error });
  }
}

export async function readLesson(text: string): Promise<Uint8Array> {
  await ready();
  return lesson(text);
}

export async function readNotebook(json: string): Promise<string> {
  await ready();
  return notebook(json);
}
