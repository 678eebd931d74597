// Starts the WebAssembly, and says why should it never start or stop without a word.
import "./double-click";

import { held } from "./held";

interface Page {
  default(options: { module_or_path: string }): Promise<unknown>;
}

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

/** Adds a style sheet in a way that a strict policy allows, and gives the function that takes it away. */
function adoptStyle(css: string): () => void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  return () => (document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet));
}

/** Fills a canvas from a red, a green, a blue and an opacity for each pixel. */
function paint(canvas: HTMLCanvasElement, pixels: Uint8Array): void {
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels), canvas.width), 0, 0);
}

/** A file that lies beside the page, or nothing if the site has none. It fails if the site does not say. The single file holds its own. */
async function siteFile(path: string): Promise<Uint8Array | undefined> {
  const address = held(path);
  if (!address && location.protocol === "file:") return undefined;
  const response = await fetch(address ?? path, { cache: "no-cache", signal: AbortSignal.timeout(60_000) });
  if (response.status === 404) return undefined;
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  // Some servers answer for a missing file with their home page.
  return response.headers.get("content-type")?.includes("html") ? undefined : new Uint8Array(await response.arrayBuffer());
}

/** How long the page waits to learn whether the site has a course, once it could start. */
const COURSE_WAIT_MS = 1500;
const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

// The site comes with a course file of comments alone, since a missing one would be logged as an error.
const course = siteFile("course.toml").catch((error: unknown) => {
  // The single file comes with no course file, and is often kept where nothing beside it may be fetched.
  if (held("site.json")) return undefined;
  throw error;
});
let hasCourse = false;
const courseKnown = course.then((bytes) => (hasCourse = /^\s*[^#\s]/m.test(new TextDecoder().decode(bytes))));
// The page tells of a failure once it has started.
const courseSettled = Promise.allSettled([courseKnown]);

Object.assign(window, {
  importEditor,
  adoptStyle,
  paint,
  siteFile: (path: string) => (path === "course.toml" ? course : siteFile(path)),
  hasSiteCourse: () => hasCourse,
  isCourseLate: async () => !hasCourse && courseKnown,
});

function say(selector: string, text: string): void {
  const place = document.querySelector(selector);
  if (place && !place.textContent) place.textContent = text;
}

/** What keeps Gridstep from starting here, where that can be told beforehand. */
function obstacle(script: string): string | undefined {
  // Each is the last feature that the page uses to have reached one of the three browsers.
  const isRecent = CSS.supports("color", "color-mix(in srgb, red, red)") && CSS.supports("selector(:has(a))") && "adoptedStyleSheets" in document;
  if (!isRecent) return "This browser is too old for Gridstep, which needs Chrome or Edge 111, Firefox 121 or Safari 16.4.";
  if (typeof WebAssembly === "undefined") return "WebAssembly is switched off in this browser, and Gridstep needs it. Allow it for this page, or use another browser.";
  if (script.startsWith("file:")) return "A browser will not run index.html from a disk. Put this folder on a web server, or open gridstep.html, the single file.";
  return undefined;
}

async function start(): Promise<void> {
  const module = document.querySelector<HTMLScriptElement>("#page-module");
  const found = obstacle(module?.src ?? "");
  if (!module || found) return say("#failure", found ?? "");
  let isForbidden = false;
  addEventListener("securitypolicyviolation", ({ disposition }) => (isForbidden ||= disposition === "enforce"));
  try {
    const page = (await import(module.src)) as Page;
    await Promise.race([courseSettled, pause(COURSE_WAIT_MS)]);
    await page.default({ module_or_path: module.dataset.wasm ?? "" });
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    // The browser tells of a policy a moment after it has refused.
    await pause(100);
    say("#failure", isForbidden || /Content.Security.Policy|CSP/.test(String(error))
      ? "This site's Content Security Policy blocks Gridstep. Ask whoever runs the site to allow scripts and connections to 'self', and 'wasm-unsafe-eval'."
      : "Gridstep could not be downloaded or started. Check the connection, then reload.");
  }
}

/** A panic has given its own details by now, but running out of memory gives none. */
function explainCrash(error: unknown): void {
  if (error instanceof WebAssembly.RuntimeError) say("#crash-details", String(error));
}

addEventListener("error", (event) => explainCrash(event.error));
addEventListener("unhandledrejection", (event) => explainCrash(event.reason));
void start();
