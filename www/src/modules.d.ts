// What wasm-bindgen and esbuild make at build time.

declare module "*/ndlab-page.js" {
  export default function start(): Promise<unknown>;
}

declare module "*.css" {
  const text: string;
  export default text;
}
