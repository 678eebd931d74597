import { expect, test } from "./page.js";

test("painting by click and by drag, with undo and redo", { tag: "@main" }, async ({ app }) => {
  await app.press("Edit the board", "Block");
  await app.cell(7, 0).click();
  await app.cell(0, 0).dragTo(app.cell(0, 3));
  for (const column of [0, 1, 2, 3]) await app.expectCell(0, column, "block");
  await app.press("Undo");
  await app.expectCell(0, 1, "empty");
  await app.expectCell(7, 0, "block");
  await app.press("Redo");
  await app.expectCell(0, 1, "block");
  await app.press("Man");
  await app.cell(6, 1).click();
  await app.expectCell(2, 5, "empty");
});

test("dragging a piece changes where it starts, in mid-run too, but only while editing", async ({ app }) => {
  await app.cell(0, 6).dragTo(app.cell(7, 7));
  await app.expectCell(0, 6, "block");
  await app.press("Edit the board");
  await app.cell(0, 6).dragTo(app.cell(7, 7));
  await app.expectCell(7, 7, "block");
  await app.expectCell(0, 6, "empty");
  await app.press("Step");
  await app.cell(2, 6).dragTo(app.cell(4, 0));
  await app.expectCell(4, 0, "man");
  await expect(app.status).toContainText("At the start");
});

test("a board says what it lacks", async ({ app }) => {
  await app.press("Save Simba");
  await app.press("Edit the board", "Clear the board");
  await expect(app.status).toContainText("The board has no Simba and no home");
  await app.press("Run", "Step", "Simba");
  await app.cell(0, 0).click();
  await expect(app.status).toContainText("The board has no home");
});

test("switching to lives keeps the board and adds friends", async ({ app }) => {
  await app.press("Save Simba", "Simba with lives");
  await expect(app.cell(0, 0)).toBeFocused();
  await app.press("Edit the board", "Friend");
  await app.cell(0, 0).click();
  await app.expectCell(0, 0, "friend");
  await app.expectCell(2, 1, "Simba");
  await app.press("Save Simba");
  await app.expectCell(0, 0, "empty");
  await expect(app.notice).toContainText("Removed 1 friend");
  await app.press("Undo that");
  await app.expectCell(0, 0, "friend");
});

test("the keyboard alone paints, moves a piece and undoes", { tag: "@main" }, async ({ app }) => {
  await app.button("Edit the board").press("Enter");
  await app.button("Block").focus();
  await app.keys("Enter", ...Array(3).fill("Shift+Tab"));
  await expect(app.cell(0, 0)).toBeFocused();
  await app.keys("ArrowDown", "ArrowRight", "Enter");
  await app.expectCell(1, 1, "block");
  await app.button("Move").press("Enter");
  await app.cell(1, 1).press("Space");
  await app.expectCell(1, 1, "block, picked up");
  await app.keys("ArrowDown", "Enter");
  await app.expectCell(2, 1, "block");
  await app.keys("Control+z");
  await app.expectCell(1, 1, "block");
  await expect(app.moves).toHaveValue("3 4 2 3 2 1 2 2 2 3 3");
});

test("the second click of a double-click acts on nothing that the first uncovered", async ({ app, page }) => {
  const doubleClick = async (button) => {
    const { x, y, width, height } = await button.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
  };
  await doubleClick(app.button("Step"));
  await expect(app.status).toContainText("Move 2,");
  await doubleClick(app.button("Edit the board"));
  await expect(app.button("Done editing")).toBeVisible();
  await app.title.fill("Mine");
  await app.menu("File", "Drafts");
  await app.press("Delete draft 1", "Close");
  await app.menu("File", "Drafts");
  await expect(app.dialog).toContainText("Deleted: Mine");
  await doubleClick(app.button("Undo deleting draft 1"));
  await expect(app.button("Delete draft 1")).toBeVisible();
  await app.press("Close", "Levels");
  const empty = app.button("Empty board Blocks");
  await empty.scrollIntoViewIfNeeded();
  // No test is timed, so the page is told that no time passes between the presses.
  await page.evaluate(() => Object.defineProperty(Event.prototype, "timeStamp", { value: 0 }));
  await doubleClick(empty);
  await expect(app.status).toContainText("The board has no man");
});
