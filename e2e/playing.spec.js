import { BLOCKS, CONSOLE, REPORT, expect, test } from "./page.js";

test("a first visit runs the Blocks sample with one click", { tag: "@main" }, async ({ app, page }) => {
  await expect(page.getByRole("gridcell")).toHaveCount(64);
  await expect(app.output).not.toContainText("Final layout");
  await app.press("Run");
  await app.expectText(app.output, REPORT);
  await expect(page.getByRole("definition")).toHaveText(["11", "5", "2", "1", "3"]);
});

test("the output is copied to the byte", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.press("Run");
  await app.expectText(app.output, REPORT);
  await app.press("Copy output");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(REPORT);
});

test("the Simba sample gives its console, opens walls and arrives home", { tag: "@main" }, async ({ app }) => {
  await app.level("The Save Simba sample");
  await app.choose("Speed", "Full speed");
  await app.press("Run");
  await app.expectText(app.output, CONSOLE);
  await app.expectCell(4, 7, "Simba, home, open up");
  await app.expectCell(2, 0, "empty, open right and down");
  await expect(app.status).toContainText("Simba is home!");
});

test("Step, Back, Reset and the timeline explain each move", async ({ app, page }) => {
  await app.press("Step", "Step", "Step", "Step");
  await expect(app.status).toContainText("Move 4, right. Invalid push: the block would leave the board.");
  await expect(page.locator("mark.current")).toHaveText("3");
  await app.press("Back", "Back");
  await expect(app.status).toContainText("Move 2, down. Valid push.");
  await app.expectCell(4, 6, "block");
  await page.getByRole("slider", { name: "Timeline" }).fill("11");
  await app.expectText(app.output, REPORT);
  await app.press("Reset");
  await app.expectCell(2, 5, "man");
  await app.keys("s", "s", "b");
  await expect(app.status).toContainText("Move 1,");
});

test("Pause holds a run where it is", async ({ app, page }) => {
  await page.clock.install();
  await app.moves.fill("13".repeat(5000));
  await app.press("Run", "Pause");
  const paused = await app.output.textContent();
  await page.clock.runFor(5000);
  await app.expectText(app.output, paused);
  await expect(app.button("Run")).toBeVisible();
});

test("errors are marked as one types, and the script runs up to the first", async ({ app, page }) => {
  await app.moves.fill("left 4\nl 5");
  await expect(page.locator("mark.error")).toHaveText(["l", "5"]);
  await expect(app.moves).toHaveAccessibleDescription(/Line 2, column 1: found l.*Sokoban/);
  await app.press("Run");
  await expect(app.status).toContainText("Move 2, down. Valid move. The next move has an error.");
});

test("invalid and unused Simba keys are marked", async ({ app, page }) => {
  await app.level("Wrong keys");
  await expect(page.locator("mark.invalid")).toHaveText(["L", "w"]);
  await expect(page.locator("mark.unused")).toHaveText("k   // never read");
});

test("playing by hand records into the script", async ({ app }) => {
  await app.press("Clear moves");
  await app.keys("ArrowLeft", "2");
  await app.press(/^Move down/);
  await expect(app.moves).toHaveValue("1 2 4");
  await app.expectCell(2, 4, "man");
  await app.press("Back", "Delete later moves");
  await expect(app.moves).toHaveValue("1 2");

  await app.press("Save Simba");
  await app.press("Clear moves");
  await app.keys("l", "ArrowDown", "q", "l");
  await expect(app.moves).toHaveValue("l k q");
});

test("lives are counted, and a hyena can take the last", async ({ app, page }) => {
  await app.level("One hyena too many");
  await app.press("Step");
  await expect(page.getByRole("definition").first()).toHaveText("2");
  await app.press("Run");
  await app.expectCell(3, 4, "Simba, dead, open left");
});

test("a script of 100,000 moves runs to its end, with the current move in sight", async ({ app, page }) => {
  await app.open({ "long.txt": BLOCKS.slice(0, 128) + "1\n3\n".repeat(49_999) + "1\n2\n" });
  await expect(app.status).toContainText("At the start");
  await expect(app.title).toHaveValue("");
  await app.choose("Speed", "Full speed");
  await app.press("Run");
  await expect(app.output).toContainText("Total commands: 100000");
  await expect(page.locator("mark.current")).toHaveText("2");
  await expect(page.locator("mark.current")).toBeInViewport();
});
