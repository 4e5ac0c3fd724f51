// Drives the page as a person does: by the roles and names of what is on it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  chromium,
  type Locator,
  type Page,
} from "playwright-core";

import { serve, type Site } from "./site";

/** Only a hang should outlast this. On a busy machine a software GPU takes over a minute to end an endless loop. */
const PATIENCE_MS = Number(process.env.NDLAB_PATIENCE_MS ?? 240_000);

const QUIET = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Without its flag, headless Chromium has no WebGPU adapter. */
export function launchBrowser(webgpu: boolean): Promise<Browser> {
  const executablePath = process.env.CHROMIUM;
  assert.ok(executablePath, "set CHROMIUM to the browser's path, or use scripts/test");
  return chromium.launch({ executablePath, args: webgpu ? [...QUIET, "--enable-unsafe-webgpu"] : QUIET });
}

/** Repeats a check until it passes, and fails with its last error. */
export async function eventually(check: () => Promise<void> | void): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

export function shows(locator: Locator, wanted: RegExp): Promise<void> {
  return eventually(async () => {
    assert.match(await locator.innerText(), wanted);
  });
}

export class Playground {
  readonly editor: Locator;
  readonly status: Locator;
  readonly notice: Locator;

  constructor(readonly page: Page) {
    this.editor = page.getByRole("textbox", { name: "Program" });
    this.status = page.getByRole("status");
    this.notice = page.locator(".notice");
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(name: string): Locator {
    return this.page.getByLabel(name, { exact: true });
  }

  async panel(name: string): Promise<Locator> {
    await this.page.getByRole("tab", { name }).click();
    return this.page.getByRole("tabpanel", { name });
  }

  /** Pastes over the program. */
  async write(text: string): Promise<void> {
    await this.editor.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.editor.evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  /** Waits for the end of the run or launch, and of its check, and gives the status line. */
  async settled(): Promise<string> {
    await shows(this.status, /^(Finished|Failed|Stopped|Playing)[^…]*$/);
    return this.status.innerText();
  }

  async run(text?: string): Promise<string> {
    await (text === undefined ? this.editor.waitFor() : this.write(text));
    await this.page.keyboard.press("ControlOrMeta+Enter");
    return this.settled();
  }

  async openExample(title: string): Promise<string> {
    await this.button("Examples").click();
    await this.page.getByRole("dialog").getByText(title, { exact: true }).click();
    return this.settled();
  }

  /** Rests the pointer on the last mention of a word in the program. */
  async pointAt(word: string): Promise<void> {
    const { x, y } = await this.editor.evaluate((editor, word) => {
      const range = document.createRange();
      for (const texts = document.createTreeWalker(editor, NodeFilter.SHOW_TEXT); texts.nextNode();) {
        const at = texts.currentNode.textContent?.lastIndexOf(word) ?? -1;
        if (at < 0 || texts.currentNode.parentElement?.className === "token-comment") continue;
        range.setStart(texts.currentNode, at);
        range.setEnd(texts.currentNode, at + word.length);
      }
      const box = range.getBoundingClientRect();
      return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    }, word);
    await this.page.mouse.move(x, y);
  }

  async launch(): Promise<string> {
    await this.button("Launch").click();
    return this.settled();
  }

  /** Picks the backend's first device, and gives its name. There being none fails the test. */
  async useDevice(backend: "webgpu" | "sim"): Promise<string> {
    const option = this.field("Device").locator(`option[value^="${backend}:"]`).first();
    await this.field("Device").selectOption(await option.getAttribute("value"));
    return option.innerText();
  }

  async showArray(name: string, view = "Table"): Promise<void> {
    const buffers = await this.panel("Buffers");
    await buffers.getByRole("button", { name: new RegExp(`^${name} `) }).click();
    await this.button(view).click();
  }

  async expectCell(array: string, index: string, value: string): Promise<void> {
    await this.showArray(array);
    await this.field("Cell index").fill(index);
    await eventually(async () => {
      assert.equal(await this.field("Cell value").inputValue(), value);
    });
  }

  async drop(name: string, content: string | Uint8Array, type = ""): Promise<void> {
    const file = { name, type, bytes: [...Buffer.from(content)] };
    const dataTransfer = await this.page.evaluateHandle(({ name, type, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name, { type }));
      return transfer;
    }, file);
    await this.editor.dispatchEvent("drop", { dataTransfer });
  }

  async download(button: Locator): Promise<{ name: string; bytes: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }
}

/** What a test gets: a site of its own, and fresh browser profiles to visit it with. */
export class Visit {
  private readonly contexts: BrowserContext[] = [];
  /** Uncaught errors, breaches of the content security policy, and requests to other sites. */
  readonly faults: string[] = [];

  constructor(
    private readonly browser: Browser,
    readonly site: Site,
  ) {}

  async profile(options: BrowserContextOptions = {}): Promise<BrowserContext> {
    const defaults = { viewport: { width: 1440, height: 900 }, serviceWorkers: "block" } as const;
    const context = await this.browser.newContext({ ...defaults, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (error) => this.faults.push(String(error.error())));
    context.on("console", (message) => {
      if (/Content Security Policy|panicked/.test(message.text())) this.faults.push(message.text());
    });
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(this.site.url).origin) this.faults.push(request.url());
    });
    this.contexts.push(context);
    return context;
  }

  /** Opens a tab, in a fresh profile unless given one. */
  async open(address = "", profile?: BrowserContext): Promise<Playground> {
    const page = await (profile ?? (await this.profile())).newPage();
    await page.goto(new URL(address, this.site.url).href);
    return new Playground(page);
  }

  /** Opens a tab, and waits for the first example's result. */
  async start(profile?: BrowserContext): Promise<Playground> {
    const playground = await this.open("", profile);
    await playground.settled();
    return playground;
  }

  /** What the open tabs say is wrong, to explain a failed test. */
  async complaints(): Promise<string> {
    const pages = this.contexts.flatMap((context) => context.pages());
    const said = pages.map((page) => page.locator(".status, .notice, .finding, .problem").allInnerTexts());
    return [...this.faults, ...(await Promise.all(said)).flat()].join("\n");
  }

  async end(): Promise<void> {
    await Promise.all(this.contexts.map((context) => context.close()));
    this.site.close();
  }
}

/** Gives a function that declares tests, all of which share one browser. */
export function inBrowser({
  webgpu,
}: {
  webgpu: boolean;
}): (name: string, body: (visit: Visit) => Promise<void>) => void {
  let browser: Browser;
  before(async () => {
    browser = await launchBrowser(webgpu);
  });
  after(() => browser.close());
  return (name, body) => {
    test(name, async () => {
      const visit = new Visit(browser, await serve());
      try {
        await body(visit);
        assert.deepEqual(visit.faults, []);
      } catch (error) {
        console.log(await visit.complaints());
        throw error;
      } finally {
        await visit.end();
      }
    });
  };
}
