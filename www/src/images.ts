// The browser's image codecs, which cost the site no bytes.

/** Re-encodes any picture that the browser can read as a PNG, the one format that the engine reads. */
export async function convertToPng(file: Blob): Promise<Uint8Array> {
  const bitmap = await createImageBitmap(file);
  return encode(bitmap, 1);
}

/** A canvas as a PNG, enlarged by a whole factor so that a small array does not become a speck. */
export async function canvasToPng(canvas: HTMLCanvasElement, leastSide: number): Promise<Uint8Array> {
  return encode(canvas, Math.ceil(leastSide / Math.max(canvas.width, canvas.height)));
}

async function encode(image: ImageBitmap | HTMLCanvasElement, scale: number): Promise<Uint8Array> {
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  const context = canvas.getContext("2d");
  if (context === null) {
    throw new Error("the picture is too large for this browser");
  }
  context.imageSmoothingEnabled = false;
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await canvas.convertToBlob({ type: "image/png" });
  return new Uint8Array(await png.arrayBuffer());
}
