import { HALTING, SOLUTION, test } from "./code-screen.js";
import { CONSOLE, expect, read } from "./page.js";

test("a student opens their file, presses Run and types Simba home", { tag: "@main" }, async ({ app, lc3, page }) => {
  await lc3.open(SOLUTION, "Program4.asm");
  await lc3.press("Run");
  await page.keyboard.type("ij");
  await app.expectCell(2, 0, "Simba, open right");
  await lc3.console.focus();
  await page.keyboard.type("kkllil");
  await app.cell(0, 0).focus();
  await app.keys("ArrowRight", ..."illlkk");
  await app.expectText(lc3.console, CONSOLE + HALTING);
  await app.expectCell(4, 7, "Simba, home, open up");
  await expect(app.moves).toHaveValue("ijkkllillilllkk");
});

test("the script plays the game, and the board goes back in time", async ({ app, lc3 }) => {
  await lc3.open(SOLUTION);
  await lc3.press("Send the moves");
  await app.expectText(lc3.console, CONSOLE + HALTING);
  await lc3.region.getByRole("slider").fill("0");
  await app.expectCell(2, 1, "empty");
  await app.expectText(lc3.console, "");
  await lc3.press("Reset");
  await app.expectCell(2, 1, "Simba");
});

test("an edited board changes the game, and comes back from its Jungle.asm", async ({ app, lc3 }) => {
  await lc3.open(SOLUTION);
  await app.press("Edit the board", "Home");
  await app.cell(2, 2).click();
  await lc3.press("Done editing", "Run", "Move right (l)");
  await expect(lc3.console).toContainText("You Saved Simba");
  await app.menu("File", "Download");
  const { bytes } = await app.download("Jungle.asm");
  await app.level("One way home");
  await lc3.open(bytes, "Jungle.asm");
  await expect(app.notice).toContainText("The board now shows the level in Jungle.asm");
  await app.expectCell(2, 2, "home");
});

test("the planted bug is marked on the board, and leads to its instruction", async ({ app, lc3, page }) => {
  await lc3.open(read("levels/solutions/03-simba-bug.asm"));
  await lc3.press("Send the moves");
  await expect(lc3.status).toContainText(/After key \d+, the wall .* should be/);
  await expect(page.getByRole("gridcell", { name: "marked as wrong" }).first()).toBeVisible();
  await app.press("Go to the line that wrote it");
  await expect(lc3.currentLine).toContainText("STR");
});

test("a stray word in GRID shows on the board", async ({ app, lc3 }) => {
  await lc3.open(SOLUTION);
  await lc3.press("Run");
  await lc3.tab("Memory");
  await lc3.region.getByLabel("Go to a label").fill("x40B7");
  await lc3.region.getByRole("button", { name: /^x40B7/ }).click();
  await lc3.region.getByLabel("New value of x40B7").fill("'?'");
  await lc3.press("Set x40B7");
  await app.expectCell(0, 0, "empty, stray ?, marked as wrong");
});

test("a whole program is too long for a link, so a file is offered", async ({ app, lc3, page }) => {
  await lc3.open(SOLUTION);
  await app.press("Share");
  await page.getByLabel("Include the source").check();
  await app.press("Send a file instead");
  expect((await app.download(/gridstep\.json/)).bytes.toString()).toContain("APPLY_MOVE");
});

test("the board follows a program with lives, and friends are withheld from one without", async ({ app, lc3 }) => {
  await app.level("A friend in need");
  await lc3.open(read("levels/solutions/05-lives-solution.asm"));
  await lc3.press("Run");
  await app.press("Move up (i)", "Move up (i)");
  await expect(lc3.caption).toContainText("Lives: 2");
  await lc3.open(SOLUTION, "plain.asm");
  await app.level("A friend in need");
  await expect(lc3.status).toContainText("friend");
});

test("after F8 in the editor, keys go to the program and not into its source", async ({ app, lc3 }) => {
  await lc3.open(SOLUTION);
  await lc3.source.focus();
  await app.keys("F8");
  await expect(lc3.console).toBeFocused();
  await app.keys("l");
  await expect(lc3.caption).toContainText("row 2, column 2");
  await expect(lc3.status).toHaveText("Waiting for a key.");
});

test("a program keeps to one draft through the gallery, and an older copy says that it is", async ({ app, lc3, page }) => {
  await lc3.open(SOLUTION, "mine.asm");
  await app.level("One way home");
  await app.level("Wrong keys");
  await app.menu("File", "Drafts");
  await expect(app.dialog.getByRole("listitem")).toHaveText([/Wrong keys.*mine\.asm/]);
  await app.keys("Escape");

  await lc3.press("Title and notes: Wrong keys");
  await app.title.fill("My board");
  await app.keys("Escape");
  await app.level("No way home");
  await expect(lc3.button("Title and notes: No way home")).toBeVisible();
  await lc3.goToLine(1);
  await page.keyboard.type("; newer ");
  await page.goBack();
  await expect(lc3.button("Title and notes: My board")).toBeVisible();
  await expect(app.notice).toContainText("There is a newer version of mine.asm");
});

test("a Jungle.asm that is opened with the program goes onto the board", async ({ app, lc3 }) => {
  await app.level("One way home");
  await app.menu("File", "Download");
  const { bytes } = await app.download("Jungle.asm");
  await app.level("Wrong keys");
  await app.open({ "a-program.asm": SOLUTION, "Jungle.asm": bytes });
  await expect(lc3.status).toContainText("Ready");
  await app.expectCell(7, 6, "home");
});

test("the starter runs without Program 3, which is then brought in from a file", async ({ app, lc3, page }) => {
  await app.press("Save Simba", "LC-3");
  await lc3.press("Run");
  await expect(lc3.console).toContainText("Jungle Loaded");
  await expect(lc3.status).toContainText("Gridstep stands in for your DISPLAY_JUNGLE");
  const chooser = page.waitForEvent("filechooser");
  await lc3.press("Bring in my own");
  await (await chooser).setFiles({ name: "Program3.asm", mimeType: "text/plain", buffer: Buffer.from(SOLUTION) });
  await expect(page.getByText(/Brought in .* from Program3.asm/)).toBeVisible();
  await expect(lc3.status).not.toContainText("stands in");
});
