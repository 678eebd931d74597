import { SOLUTION, test } from "./lab.js";
import { Gridstep, expect } from "./page.js";

test("a presenter's remote steps the script, and then the machine", { tag: "@main" }, async ({ app, lab }) => {
  await app.keys("p", "PageDown", "PageDown", "PageUp");
  await app.expectCell(2, 6, "man");
  await expect(app.button("Drafts")).toBeHidden();
  await expect(app.cell(7, 7)).toBeInViewport({ ratio: 1 });
  await app.keys("Escape");
  await lab.open(SOLUTION);
  await app.press("Present");
  await app.keys("PageDown");
  await expect(lab.status).toContainText("Paused at line");
  for (const part of [app.cell(7, 7), lab.currentLine, lab.console, lab.register("R7")]) await expect(part).toBeInViewport();
});

test("while a program is presented, the playing keys drive it and not the script", async ({ app, lab }) => {
  await lab.open(SOLUTION);
  await app.press("Present");
  await app.keys("s", "s", "s", "b");
  await expect(lab.region.locator(".timeline")).toContainText("2 of 3");
  await app.keys("r");
  await expect(lab.status).toContainText("Waiting for a key");
  await app.keys("F8", "0");
  await expect(lab.status).toContainText("Ready");
});

test("the snippet embeds a level where storage is blocked, with a way out that keeps its state", async ({ app, baseURL, context, page }) => {
  await app.level("The Save Simba sample");
  await app.press("Share");
  const snippet = await page.getByRole("textbox", { name: "Embed" }).inputValue();
  await context.route(`${baseURL}course.html`, (route) => route.fulfill({ contentType: "text/html", body: `<link rel=icon href=data:,>${snippet}` }));
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("blocked", "SecurityError"); } }));
  await page.goto("course.html");
  const embedded = new Gridstep(page.frameLocator("iframe"));
  await embedded.moves.fill("jk");
  await embedded.press("Step", "Step");
  await embedded.expectCell(3, 0, "Simba, open up");
  await expect(embedded.notice).toBeHidden();
  const [tab] = await Promise.all([context.waitForEvent("page"), embedded.page.getByRole("link", { name: "Open the full page" }).click()]);
  const full = new Gridstep(tab);
  await full.expectCell(3, 0, "Simba, open up");
  await expect(full.button("Drafts")).toBeVisible();
});

test("the board is saved as SVG and as PNG", async ({ app, page }) => {
  await app.press("Download");
  const svg = (await app.download("board.svg")).bytes;
  await app.press("Download");
  const png = (await app.download("board.png")).bytes;
  // The middle of the block at row 0, column 6, and of the empty cell beside it.
  const colours = (address) => page.evaluate(async (address) => {
    const image = Object.assign(new Image(), { src: address });
    await image.decode();
    const pen = new OffscreenCanvas(860, 860).getContext("2d");
    pen.drawImage(image, 0, 0, 860, 860);
    return [700, 600].map((x) => [...pen.getImageData(x, 100, 1, 1).data]);
  }, address);
  const [block, floor] = await colours(`data:image/svg+xml;base64,${svg.toString("base64")}`);
  expect(floor).toEqual([0xe9, 0xdb, 0xc0, 255]);
  expect(block).not.toEqual([0xf4, 0xea, 0xd7, 255]);
  expect(await colours(`data:image/png;base64,${png.toString("base64")}`)).toEqual([block, floor]);
});

test("? gives the rules and shortcuts", async ({ app }) => {
  await app.keys("?");
  await expect(app.dialog).toContainText("He pushes one block at a time");
  await expect(app.dialog).toContainText("Shortcuts");
});
