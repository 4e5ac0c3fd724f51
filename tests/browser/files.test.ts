// Files dropped on the page, edited cells, and downloads.

import { inBrowser, shows } from "./playground";
import { accumulating } from "./programs";

const test = inBrowser({ webgpu: false });

test("dropped programs and notebooks open in the editor", async (visit) => {
  const playground = await visit.start();
  await playground.drop("windows.py", "\ufeffx = 2\r\nprint(x + 1)\r\n");
  await shows(playground.editor, /^x = 2/);
  await playground.run();
  await shows(await playground.panel("Output"), /^3/);

  const cells = [
    { cell_type: "markdown", source: "A title" },
    { cell_type: "code", source: ["!pip install numba\n", "y = 5"] },
    { cell_type: "code", source: "print(y * y)" },
  ];
  await playground.drop("lab.ipynb", JSON.stringify({ cells }));
  await shows(playground.editor, /^# A title/);
  await playground.run();
  await shows(await playground.panel("Output"), /^25/);

  await playground.drop("broken.ipynb", "{");
  await shows(playground.notice, /broken.ipynb could not be opened: it is not a notebook/);
});

test("a notebook's cells keep their meaning in one program", async (visit) => {
  const playground = await visit.start();
  const sources = [
    "%%bash\nnvidia-smi --list-gpus\n\nls -l *.py",
    "import numpy as np\nnp.sum?\na = np.arange(3)\na  # All of it",
    "%%timeit -n 2 -r 2\nb = a * 2\nb.sum()",
    "%%time\nb = a + 1\nb.size == 3, 'x = (y'",
    "a <<= 1",
    "c = [1,\n2]",
    "a.sort()",
    "a;",
    'print("once", a)',
  ];
  await playground.drop(
    "lab.ipynb",
    JSON.stringify({ cells: sources.map((source) => ({ cell_type: "code", source })) }),
  );
  await shows(playground.editor, /^# %%bash/);
  await playground.run();
  await shows(
    (await playground.panel("Output")).locator("pre"),
    /^array\(\[0, 1, 2\]\)\n.* of 2 runs, 2 loops each\)\n\(True, 'x = \(y'\)\nWall time: .* ms\nonce \[0 2 4\]\s*$/,
  );
});

test("the code that loads a file suits what is in it", async (visit) => {
  const playground = await visit.start();
  await playground.write("");
  const files = {
    "towns.csv": "\ufefftown;x;y\r\nAsh;1;2\r\nElm;3;4.5\r\n",
    "in.txt": "1 2\n3 4\n",
    "tabs.tsv": "5\t6\n",
    "words.txt": "room 101",
    "raw.bin": new Uint8Array([0, 255]),
  };
  for (const [name, content] of Object.entries(files)) {
    await playground.drop(name, content);
    const row = playground.page.getByRole("listitem").filter({ hasText: name });
    await row.getByRole("button", { name: "Add code to load it" }).click();
    await shows(playground.editor, new RegExp(name));
  }
  await playground.editor.press("ControlOrMeta+End");
  await playground.page.keyboard.insertText("print(towns.sum(), file_in.shape, tabs, words, list(raw))");
  await playground.run();
  await shows(await playground.panel("Output"), /^10.5 \(2, 2\) \[5. 6.\] room 101 \[0, 255\]/);
});

test("an edited cell is downloaded, and dropped files are loaded", async (visit) => {
  const playground = await visit.start();
  await playground.run(accumulating("a[i]"));
  await playground.expectCell("out", "2", "2");
  await playground.field("Cell value").fill("-40");
  await playground.field("Cell value").press("Enter");
  await shows(playground.page.getByRole("grid"), /-40/);

  const files = [];
  for (const kind of [".npy", ".csv", ".npz"]) {
    files.push(await playground.download(playground.button(kind)));
  }
  await playground.showArray("out", "Heat map");
  await shows(playground.page.locator(".colour-legend"), /-40/);
  files.push(await playground.download(playground.button(".png")));
  for (const { name, bytes } of files) {
    await playground.drop(`data${name.slice(name.lastIndexOf("."))}`, bytes);
  }
  await shows(await playground.panel("Files"), /data.png/);

  await playground.run(`import matplotlib.pyplot as plt
import numpy as np
print(np.load("data.npy").sum(), np.loadtxt("data.csv", delimiter=",").sum(), np.load("data.npz")["out"][2])
print(plt.imread("data.png").shape, "-40" in open("data.csv").read())
`);
  await shows(await playground.panel("Output"), /^-14 -14.0 -40\n\(512, 256, 4\) True/);
});

test("a JPEG is converted for the program", async (visit) => {
  const playground = await visit.start();
  const photo = await playground.page.screenshot({ type: "jpeg", clip: { x: 0, y: 0, width: 30, height: 20 } });
  await playground.drop("photo.jpg", photo, "image/jpeg");
  await playground.button("Add code to load it").click();
  await shows(playground.editor, /imread/);
  await playground.run();
  await shows(await playground.panel("Buffers"), /photo\s+float32 · 20 × 30 × 4/);
});
