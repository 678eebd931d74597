import { readFileSync, readdirSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { test as plain } from "@playwright/test";
import { unzipSync } from "fflate";
import { MarkScreen } from "./class.js";
import { C_BUGGY, C_SOLUTION, CodeScreen, SOLUTION } from "./code-screen.js";
import { Gridstep, REPORT, expect, read, test } from "./page.js";
import { LAZY_PARTS, openEveryPart } from "./parts.js";

async function expectHelpTables(app) {
  await app.press("Help");
  await app.button("LC-3", app.dialog).click();
  await expect(app.dialog.getByRole("row", { name: /^LDR/ })).toContainText("the word at BaseR + n");
  await app.button("ASCII", app.dialog).click();
  await expect(app.dialog.getByRole("row", { name: /x41/ })).toContainText("65");
  await app.keys("Escape");
}

// If Firefox closes this page during one of its handlers, it logs a stack that holds the whole page
// in each frame, and may crash. So the page is left first, and no other test shares its browser.
const alone = plain.extend({ hasOwnBrowser: [true, { scope: "worker" }] });

alone("the single file works from disk with no network, with both languages, marking and Help", { tag: "@main" }, async ({ page }) => {
  const file = pathToFileURL("dist-lecturer/gridstep-lecturer.html").href;
  const others = [];
  page.on("request", (request) => /^(data|blob):/.test(request.url()) || request.url() === file || others.push(request.url()));
  const app = await new Gridstep(page).visit(file);
  await app.press("Run");
  await app.expectText(app.output, REPORT);
  const lc3 = new CodeScreen(app);
  await app.press("LC-3", "Examples");
  await app.press("Save Simba: worked solution");
  await lc3.press("Check");
  await expect(lc3.results).toContainText("Everything passes.");
  expect(await app.link()).toContain(`${process.env.GRIDSTEP_SITE_URL ?? file}#`);
  await expectHelpTables(app);
  const c = new CodeScreen(app, "C");
  await c.open(C_SOLUTION, "blocks.c");
  await c.press("Check");
  await expect(c.results).toContainText("Everything passes.");
  await app.open({ "ann.c": C_SOLUTION, "bo.c": C_BUGGY });
  await expect(new MarkScreen(app).status).toContainText("Marked 2 students: 1 passed");
  expect(others).toEqual([]);
  await page.goto("about:blank");
});

test("the archive holds the site that the tests use", () => {
  const isPacked = (name) => statSync(`dist/${name}`).isFile() && !["gridstep.html", "gridstep-site.zip"].includes(name);
  const names = readdirSync("dist", { recursive: true }).filter(isPacked).sort();
  const files = unzipSync(readFileSync("dist/gridstep-site.zip"));
  expect(Object.keys(files)).toEqual(names.map((name) => `gridstep/${name}`));
  for (const name of names) expect(readFileSync(`dist/${name}`).equals(files[`gridstep/${name}`])).toBe(true);
});

test("the page says that it is loading, until it has", async ({ page }) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/*.wasm", (route) => held.then(() => route.continue()));
  await page.goto("./", { waitUntil: "commit" });
  await expect(page.getByText("Loading Gridstep")).toBeVisible();
  release();
  await expect(page.getByRole("grid")).toBeVisible();
  await expect(page.getByText("Loading Gridstep")).toBeHidden();
});

plain("where WebAssembly is off or the download fails, the page says which", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("could not be downloaded");
  await page.addInitScript(() => delete window.WebAssembly);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("WebAssembly is switched off");
});

async function underPolicy(page, policy) {
  await page.context().route("**/*", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), "content-security-policy": policy } });
  });
}

// The browser reports each thing that a policy blocks as a console error, which fails the test.
test("every part works under the strict policy that the manual gives", async ({ page }) => {
  await underPolicy(page, read("docs/teaching/publishing.md").match(/^default-src .*/m)[0]);
  const app = await new Gridstep(page).visit();
  await app.press("Run");
  await app.expectText(app.output, REPORT);
  await app.menu("File", "Download");
  expect((await app.download("board.png")).bytes.length).toBeGreaterThan(1000);
  await app.keys("Escape");
  for (const open of Object.values(LAZY_PARTS)) await open(app);
  const lc3 = new CodeScreen(app);
  await lc3.open(SOLUTION);
  await lc3.press("Run");
  await expect(lc3.region.locator(".cm-scroller")).toHaveCSS("display", "flex");
  await lc3.tab("Memory");
  await app.open({ "ann.c": C_SOLUTION, "bo.c": C_BUGGY });
  await expect(new MarkScreen(app).status).toContainText("Marked 2 students: 1 passed");
});

for (const [cause, words, visit] of [
  ["a policy forbids WebAssembly", "Content Security Policy blocks Gridstep", (page) => underPolicy(page, "default-src 'self'").then(() => page.goto("./"))],
  ["index.html is on a disk", "from a disk", (page) => page.goto(pathToFileURL("dist/index.html").href)],
  ["the browser is too old", "Firefox 121", (page) => page.addInitScript(() => (CSS.supports = () => false)).then(() => page.goto("./"))],
]) {
  plain(`where ${cause}, the page says so`, async ({ page }) => {
    await visit(page);
    await expect(page.getByRole("alert")).toContainText(words);
    await expect(page.getByText("Gridstep has stopped")).toBeHidden();
  });
}

for (const [part, files, opener, message, role, name] of [
  ["the editor", /editor.*\.js/, "LC-3", "The editor could not be downloaded", "textbox", "Source"],
  ["the LC-3 part", /\.(wasm|js)/, "LC-3", "The LC-3 tools could not be downloaded", "textbox", "Source"],
  ["a dialog", /\.wasm/, "Levels", "This part of Gridstep could not be downloaded", "dialog", "Levels"],
]) {
  plain(`where ${part} fails to download, the page says so, and Try again brings it`, async ({ page }) => {
    const app = await new Gridstep(page).visit();
    await page.route(files, (route) => route.abort());
    await app.press(opener);
    await expect(page.getByText(message)).toBeVisible();
    await page.unroute(files);
    await app.press("Try again");
    await expect(page.getByRole(role, { name })).toBeVisible();
    await expect(page.getByText(message)).toBeHidden();
  });
}

test("every part loads from a server that sends .wasm as application/octet-stream", async ({ page }) => {
  const served = new Set();
  await page.route("**/*.wasm", (route) => {
    const name = route.request().url().split("/").pop();
    served.add(name);
    return route.fulfill({ contentType: "application/octet-stream", path: `dist/${name}` });
  });
  const app = await new Gridstep(page).visit();
  await openEveryPart(app);
  expect([...served].sort()).toEqual(readdirSync("dist").filter((name) => name.endsWith(".wasm")).sort());
});

test("Help shows the instruction and ASCII tables", ({ app }) => expectHelpTables(app));

test("Help opens after the network has gone from the code screen", async ({ app, context, page }) => {
  const help = page.waitForEvent("requestfinished", (request) => request.url().includes("dialogs"));
  await new CodeScreen(app).open(SOLUTION);
  await help;
  await page.waitForLoadState("networkidle");
  await context.setOffline(true);
  await expectHelpTables(app);
});

plain("after a panic the page says so, and a reload brings the draft back", async ({ page }) => {
  const app = await new Gridstep(page).visit();
  await app.moves.fill("1 1 4");
  // No input causes a panic, so the browser is made to break a promise that Yew relies on.
  await page.evaluate(() => (Element.prototype.setAttribute = () => { throw new Error("broken"); }));
  await app.press("Step");
  await expect(page.getByRole("alert")).toContainText("Gridstep has stopped");
  await page.reload();
  await expect(app.moves).toHaveValue("1 1 4");
});
