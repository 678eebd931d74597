import { SOLUTION, test } from "./code-screen.js";
import { Gridstep, REPORT, expect, expectWhole } from "./page.js";

test("a presenter's remote steps the script, and then the machine", { tag: "@main" }, async ({ app, lc3 }) => {
  await app.keys("p", "PageDown", "PageDown", "PageUp");
  await app.expectCell(2, 6, "man");
  await expect(app.button("File")).toBeHidden();
  await expect(app.cell(7, 7)).toBeInViewport({ ratio: 1 });
  await app.keys("Escape");
  await lc3.open(SOLUTION);
  await app.menu("Teach", "Present");
  await app.keys("PageDown");
  await expect(lc3.status).toContainText("Paused at line");
  for (const part of [app.cell(7, 7), lc3.currentLine, lc3.console, lc3.register("R7")]) await expect(part).toBeInViewport();
});

test("while a program is presented, the remote drives it and not the script", async ({ app, lc3 }) => {
  await lc3.open(SOLUTION);
  await app.menu("Teach", "Present");
  await app.keys("ArrowRight", "PageDown", "F10", "ArrowLeft");
  await expect(lc3.region.locator(".timeline")).toContainText("2 of 3");
  await app.keys("F8");
  await expect(lc3.status).toContainText("Waiting for a key");
  await app.keys("F8");
  await expect(lc3.status).toContainText("Paused");
  await lc3.press("Reset");
  await expect(lc3.status).toContainText("Ready");
});

test("a reload goes on presenting, with Step over and Step out, until the lecturer stops", async ({ app, lc3, page }) => {
  await lc3.open(SOLUTION);
  await app.menu("Teach", "Present");
  await expect(page).toHaveURL(/\?present$/);
  await page.reload();
  await expect(app.button("Stop presenting")).toBeVisible();
  await lc3.press("Step", "Step out");
  await expect(lc3.currentLine).toContainText("LEA R0, INITIAL_TEXT");
  await page.setViewportSize({ width: 1920, height: 1080 });
  await expectWhole(lc3.region.locator(".stepping"));
  await lc3.press("Step over");
  await expect(lc3.currentLine).toContainText("PUTS");
  await app.press("Stop presenting");
  await expect(page).not.toHaveURL(/present/);
  await page.reload();
  await expect(app.button("Teach")).toBeVisible();
});

test("the snippet embeds a level where storage is blocked, with a way out that keeps its state", async ({ app, baseURL, context, page }) => {
  await app.level("The Save Simba sample");
  await app.press("Share");
  const snippet = await page.getByRole("textbox", { name: "Embed" }).inputValue();
  await context.route(`${baseURL}course.html`, (route) => route.fulfill({ contentType: "text/html", body: `<link rel=icon href=data:,>${snippet}` }));
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("blocked", "SecurityError"); } }));
  await page.goto("course.html");
  const embedded = new Gridstep(page.frameLocator("iframe"));
  await expect(embedded.moves).toBeVisible();
  await expect(embedded.notice).toBeHidden();
  await embedded.moves.fill("jk");
  await embedded.press("Step", "Step");
  await embedded.expectCell(3, 0, "Simba, open up");
  await expect(embedded.notice).toContainText("your work is not saved");
  const [tab] = await Promise.all([context.waitForEvent("page"), embedded.page.getByRole("link", { name: "Open the full page" }).click()]);
  const full = new Gridstep(tab);
  await full.expectCell(3, 0, "Simba, open up");
  await expect(full.button("File")).toBeVisible();
});

test("the board is saved as SVG and as PNG", async ({ app, page }) => {
  await app.menu("File", "Download");
  const svg = (await app.download("board.svg")).bytes;
  await app.menu("File", "Download");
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
  await app.button("Keys", app.dialog).click();
  await expect(app.dialog.getByRole("row", { name: "F8" }).first()).toContainText("Run");
});

for (const [name, find] of [
  ["Speed", (page) => page.getByRole("combobox", { name: "Speed" })],
  ["Notes", (page) => page.getByRole("textbox", { name: "Notes" })],
  ["Moves", (page) => page.getByRole("textbox", { name: "Moves" })],
]) {
  test(`after a click on ${name}, the remote still steps and Esc leaves`, async ({ app, page }) => {
    await app.menu("Teach", "Present");
    await find(page).click();
    // A list stays open until something is chosen from it.
    if (name === "Speed") await app.keys("Enter");
    await expect(find(page)).toBeFocused();
    const value = await find(page).inputValue();
    await app.keys("PageDown", "ArrowRight", "ArrowDown", "PageUp");
    await expect(app.status).toContainText("Move 2,");
    await expect(find(page)).toHaveValue(value);
    await app.keys("Escape");
    await expect(app.button("Teach")).toBeVisible();
  });
}

for (const [width, height] of [[1024, 768], [1366, 650], [1920, 1080]]) {
  test(`a larger board and the whole report fit a projector of ${width}×${height}`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    const usual = await app.cell(0, 0).boundingBox();
    await app.menu("Teach", "Present");
    await expect.poll(async () => (await app.cell(0, 0).boundingBox()).width).toBeGreaterThan(usual.width);
    await expect(app.status).toHaveText("At the start. Press Step or Run.");
    await page.getByRole("slider").fill("11");
    await app.expectText(app.output, REPORT);
    await expectWhole(app.output);
    await expect(app.cell(7, 7)).toBeInViewport({ ratio: 1 });
  });
}

test("a lecturer goes to a draft without leaving, and a click paints nothing", async ({ app }) => {
  await app.title.fill("Week 3");
  await app.level("Stuck in a corner");
  await app.press("Edit the board", "Block");
  await app.menu("Teach", "Present");
  await app.cell(7, 0).click();
  await app.expectCell(7, 0, "empty");
  await app.press("Drafts");
  await app.button(/Week 3/).click();
  await expect(app.title).toHaveValue("Week 3");
  await app.keys("PageDown");
  await app.expectCell(2, 6, "man");
  await expect(app.button("Stop presenting")).toBeVisible();
});
