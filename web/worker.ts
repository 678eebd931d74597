// A worker that marks students with the page's own WebAssembly. Its other half is src/browser/worker.rs.
// The first message names the page's files, and each later one is a task. An answer of null is a failure.

type Marker = (task: Uint8Array) => string;
interface Page {
  default(options: { module_or_path: string }): Promise<unknown>;
  getMarker(take: (marker?: Marker) => void): void;
}

let mark: Marker | undefined;

async function answer(message: [string, string] | Uint8Array): Promise<string | undefined> {
  if (message instanceof Uint8Array) return mark?.(message);
  const [script, module] = message;
  const page = (await import(script)) as Page;
  await page.default({ module_or_path: module });
  mark = await new Promise((resolve) => page.getMarker(resolve));
  return mark && "ready";
}

addEventListener("message", ({ data }: MessageEvent<[string, string] | Uint8Array>) => {
  void answer(data).catch(() => undefined).then((text) => postMessage(text ?? null));
});
