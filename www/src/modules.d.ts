// What wasm-bindgen and esbuild make at build time.

declare module "*/ndlab-page.js" {
  export default function start(): Promise<unknown>;
}

declare module "*/ndlab-reader.js" {
  export default function start(): Promise<unknown>;
  export function lesson(text: string): Uint8Array;
  export function notebook(json: string): string;
}

declare module "*.css" {
  const text: string;
  export default text;
}
