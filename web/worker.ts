// A worker that marks students with the page's own WebAssembly. Its other half is src/browser/worker.rs.
// The first message brings the page's code, and each later one is a task. An answer of null is a failure.

type Marker = (task: Uint8Array) => string;
type PageCode = [script: string, module: WebAssembly.Module, parts: typeof compiledParts];
interface Page {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  getMarker(take: (marker?: Marker) => void): void;
}

let mark: Marker | undefined;

async function answer(message: PageCode | Uint8Array): Promise<string | undefined> {
  if (message instanceof Uint8Array) return mark?.(message);
  const [script, module, parts] = message;
  globalThis.compiledParts = parts;
  const page = (await import(script)) as Page;
  await page.default({ module_or_path: module });
  mark = await new Promise((resolve) => page.getMarker(resolve));
  return mark && "ready";
}

addEventListener("message", ({ data }: MessageEvent<PageCode | Uint8Array>) => {
  void answer(data).catch(() => undefined).then((text) => postMessage(text ?? null));
});
// A browser may refuse to pass compiled code on.
addEventListener("messageerror", () => postMessage(null));
