// Fetches the page's parts, for wasm-split's loader. See crates/xtask/src/split.rs.

import { held } from "./held";

declare global {
  /** By their paths. A worker is handed the page's, and so downloads none. */
  var compiledParts: Map<string, WebAssembly.Module> | undefined;
}

export async function compilePart(path: string): Promise<WebAssembly.Module> {
  const parts = (globalThis.compiledParts ??= new Map<string, WebAssembly.Module>());
  const known = parts.get(path);
  if (known) return known;
  // A part has a dozen files, and to ask for them all in one task would hold the page up.
  await new Promise((resolve) => setTimeout(resolve));
  const address = held(path.replace("./", "")) ?? new URL(path, import.meta.url);
  // Streaming needs the type `application/wasm`, which older servers do not send.
  const part = await WebAssembly.compile(await (await fetch(address)).arrayBuffer());
  parts.set(path, part);
  return part;
}
