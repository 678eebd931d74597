// Fetches the page's parts, for wasm-split's loader. See crates/xtask/src/split.rs.

declare global {
  /** By their addresses. A worker is handed the page's, and so downloads none. */
  var compiledParts: Map<string, WebAssembly.Module> | undefined;
}

export async function compilePart(address: URL): Promise<WebAssembly.Module> {
  const parts = (globalThis.compiledParts ??= new Map<string, WebAssembly.Module>());
  const known = parts.get(address.href);
  if (known) return known;
  // A part has a dozen files, and to ask for them all in one task would hold the page up.
  await new Promise((resolve) => setTimeout(resolve));
  // Streaming needs the type `application/wasm`, which older servers do not send.
  const part = await WebAssembly.compile(await (await fetch(address)).arrayBuffer());
  parts.set(address.href, part);
  return part;
}
