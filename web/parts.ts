// Fetches the page's parts, for wasm-split's loader. See crates/xtask/src/split.rs.

declare global {
  /** By their paths. A worker is handed the page's, and so downloads none. */
  var compiledParts: Map<string, WebAssembly.Module> | undefined;
}

/** The single file holds its parts in the page. The site has them beside this script. */
function addressOf(path: string): string {
  const held = "document" in globalThis ? document.querySelector<HTMLLinkElement>(`link[data-part="${path}"]`) : null;
  return held?.href ?? new URL(path, import.meta.url).href;
}

export async function compilePart(path: string): Promise<WebAssembly.Module> {
  const parts = (globalThis.compiledParts ??= new Map<string, WebAssembly.Module>());
  const known = parts.get(path);
  if (known) return known;
  // A part has a dozen files, and to ask for them all in one task would hold the page up.
  await new Promise((resolve) => setTimeout(resolve));
  // Streaming needs the type `application/wasm`, which older servers do not send.
  const part = await WebAssembly.compile(await (await fetch(addressOf(path))).arrayBuffer());
  parts.set(path, part);
  return part;
}
