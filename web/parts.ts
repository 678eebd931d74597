// Fetches the page's parts, for wasm-split's loader. See crates/split.

import { held } from "./held";

declare global {
  /** By their paths. A worker is handed the page's, and so downloads none. */
  var compiledParts: Map<string, WebAssembly.Module> | undefined;
}

const onTheirWay = new Map<string, Promise<WebAssembly.Module>>();

/** A path names a file, or after a `#` one of the small modules that are packed in it. */
export async function compilePart(path: string): Promise<WebAssembly.Module> {
  const parts = (globalThis.compiledParts ??= new Map<string, WebAssembly.Module>());
  const known = parts.get(path) ?? onTheirWay.get(path);
  if (known) return known;
  const compiling = compile(path).finally(() => onTheirWay.delete(path));
  onTheirWay.set(path, compiling);
  const part = await compiling;
  parts.set(path, part);
  return part;
}

async function compile(path: string): Promise<WebAssembly.Module> {
  const [file = path, packed] = path.split("#");
  if (packed) return WebAssembly.compile(WebAssembly.Module.customSections(await compilePart(file), packed)[0] ?? new ArrayBuffer(0));
  // A part has a dozen files, and to ask for them all in one task would hold the page up.
  await new Promise((resolve) => setTimeout(resolve));
  const address = held(file.replace("./", "")) ?? new URL(file, import.meta.url);
  // Streaming needs the type `application/wasm`, which older servers do not send.
  return WebAssembly.compile(await (await fetch(address)).arrayBuffer());
}
