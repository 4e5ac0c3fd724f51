// Uses the JavaScript package and nothing else of the playground.

import init, { compile, devices, run } from "ndlab";

const KERNEL = `
import math
from numba import cuda, float32

@cuda.jit
def ripples(pixels, count):
    x, y = cuda.grid(2)
    distance = math.hypot(float32(x - 128), float32(y - 128))
    wave = 127 + 127 * math.cos(distance * count / 41)
    pixels[y, x, 0] = wave / 4
    pixels[y, x, 1] = wave / 2
    pixels[y, x, 2] = wave
    pixels[y, x, 3] = 255
`;

const log = (line: string) => document.querySelector("pre")?.append(`${line}\n`);

await init();
for (const device of await devices()) {
  log(`${device.filter}: ${device.name}`);
}

const { stdout, arrays } = await run("import numpy as np\nsquares = np.arange(5) ** 2\nprint('sum', squares.sum())");
log(`${stdout.trim()} of ${String(arrays.squares?.data)}`);

const kernel = await compile(KERNEL, "ripples");
const image = new ImageData(256, 256);

async function draw(count: number): Promise<void> {
  const pixels = { data: image.data, shape: [image.height, image.width, 4] };
  const { device } = await kernel.launch([pixels, count], { global: [image.width, image.height], local: [16, 16] });
  document.querySelector("canvas")?.getContext("2d")?.putImageData(image, 0, 0);
  log(`drew ${count} ripples on ${device}`);
}

const slider = document.querySelector("input");
slider?.addEventListener("change", () => void draw(slider.valueAsNumber));
await draw(12);
