// Runs before the WebAssembly: says why, should that never start or stop without a word.

let editorFailures = 0;

/** WebAssembly has no `import()` of its own. */
async function importEditor(): Promise<unknown> {
  const address = document.querySelector<HTMLScriptElement>("#editor-module")?.src ?? "";
  try {
    // A browser remembers that an import failed, so another try needs another address.
    return await import(editorFailures ? `${address}?try=${editorFailures}` : address);
  } catch (error) {
    editorFailures++;
    throw error;
  }
}
Object.assign(window, { importEditor });

function say(selector: string, text: string): void {
  const place = document.querySelector(selector);
  if (place && !place.textContent) place.textContent = text;
}

function explain(error: unknown): void {
  if (typeof WebAssembly === "undefined") {
    say("#failure", "WebAssembly is switched off in this browser, and Gridstep needs it. Allow it for this page, or use another browser.");
  } else if (error instanceof WebAssembly.RuntimeError) {
    // A panic has given its own details by now, but running out of memory gives none.
    say("#crash-details", String(error));
  } else {
    say("#failure", "Gridstep could not be downloaded or started. Check the connection, then reload. A browser from before 2024 may be too old.");
  }
}

// A script that fails to download tells only those who capture.
addEventListener("error", (event) => explain(event.error), { capture: true });
addEventListener("unhandledrejection", (event) => explain(event.reason));
