// Live functions: frames, sliders, the pointer, pausing, and edits that take effect at once.

import assert from "node:assert/strict";

import { eventually, inBrowser, type Playground, shows } from "./playground";

const test = inBrowser({ webgpu: true });

/** Red is the slider, green is what the kernel says, and blue stays lit once the pointer has pressed there. */
function painting(green: string): string {
  return `import numpy as np
from numba import cuda

@cuda.jit
def paint(image, red, pressed_x):
    x, y = cuda.grid(2)
    image[y, x, 0] = red
    image[y, x, 1] = ${green}
    if x == pressed_x:
        image[y, x, 2] = 255

image = cuda.to_device(np.zeros((4, 4, 3), dtype=np.uint8))
frames = np.zeros(1, dtype=np.int32)

# live: red 0 to 255
def frame(pointer=None, red=10):
    x, y, pressed = pointer or (0, 0, False)
    paint[(1, 1), (4, 4)](image, red, int(x) if pressed else -1)
    frames[0] += 1
    return image
`;
}

function expectPixel(playground: Playground, x: number, colour: number[]): Promise<void> {
  const read = (canvas: HTMLCanvasElement, x: number) => [
    ...(canvas.getContext("2d")?.getImageData(x, 0, 1, 1).data ?? []),
  ];
  return eventually(async () => {
    assert.deepEqual(await playground.field("The latest frame").evaluate(read, x), [...colour, 255]);
  });
}

for (const backend of ["webgpu", "sim"] as const) {
  test(`sliders, the pointer and edits reach a live kernel on ${backend}`, async (visit) => {
    const playground = await visit.start();
    const { page } = playground;
    const device = await playground.useDevice(backend);
    assert.equal(await playground.run(painting("20")), `Playing on ${device}`);
    await expectPixel(playground, 0, [10, 20, 0]);
    await shows(page.locator(".frame-rate"), /\d frames a second/);

    await page.getByRole("slider", { name: "red" }).fill("200");
    await expectPixel(playground, 0, [200, 20, 0]);
    await playground.field("The latest frame").hover({ position: { x: 5, y: 5 } });
    await page.mouse.down();
    await expectPixel(playground, 0, [200, 20, 255]);
    await page.mouse.up();
    await expectPixel(playground, 3, [200, 20, 0]);

    // The edit keeps both the slider and the array.
    await playground.write(painting("77"));
    await expectPixel(playground, 0, [200, 77, 255]);

    // A fault ends the frames, and mending it resumes them.
    await playground.write(painting("image[y, x + 1, 0] if red == 200 else 0"));
    await shows(await playground.panel("Findings"), /out-of-bounds/);
    await playground.write(painting("5"));
    await expectPixel(playground, 3, [200, 5, 0]);

    await playground.button("Pause").click();
    await shows(playground.status, /^Finished/);
    await playground.showArray("frames");
    await shows(page.getByRole("gridcell"), /^[1-9]/);
    const frames = Number(await page.getByRole("gridcell").innerText());
    await playground.panel("Live");
    await playground.button("Step").click();
    await shows(playground.status, /^Finished/);
    await playground.expectCell("frames", "0", String(frames + 1));
  });
}

test("the Game of Life plays until Stop", async (visit) => {
  const playground = await visit.open("#example=live-life");
  await shows(playground.page.locator(".frame-rate"), /frames a second/);
  const picture = () =>
    playground.field("The latest frame").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const before = await picture();
  await eventually(async () => {
    assert.notEqual(await picture(), before);
  });
  await playground.button("Stop").click();
  await shows(playground.status, /^(Finished|Stopped)/);
  assert.ok(await playground.button("Play").isVisible());
});
