import { HALTING, SOLUTION, test } from "./lab.js";
import { CONSOLE, expect, read } from "./page.js";

test("a student opens their file, presses Run and types Simba home", { tag: "@main" }, async ({ app, lab, page }) => {
  await lab.open(SOLUTION, "Program4.asm");
  await lab.press("Run");
  await page.keyboard.type("ij");
  await app.expectCell(2, 0, "Simba, open right");
  await lab.console.focus();
  await page.keyboard.type("kkllil");
  await app.cell(0, 0).focus();
  await app.keys("ArrowRight", ..."illlkk");
  await app.expectText(lab.console, CONSOLE + HALTING);
  await app.expectCell(4, 7, "Simba, home, open up");
  await expect(app.moves).toHaveValue("ijkkllillilllkk");
});

test("the script plays the game, and the board goes back in time", async ({ app, lab }) => {
  await lab.open(SOLUTION);
  await lab.press("Send the moves");
  await app.expectText(lab.console, CONSOLE + HALTING);
  await lab.region.getByRole("slider").fill("0");
  await app.expectCell(2, 1, "empty");
  await app.expectText(lab.console, "");
  await lab.press("Reset");
  await app.expectCell(2, 1, "Simba");
});

test("an edited board changes the game, and comes back from its Jungle.asm", async ({ app, lab }) => {
  await lab.open(SOLUTION);
  await app.press("Edit the board", "Home");
  await app.cell(2, 2).click();
  await lab.press("Done editing", "Run", "Move right");
  await expect(lab.console).toContainText("You Saved Simba");
  await app.menu("File", "Download");
  const { bytes } = await app.download("Jungle.asm");
  await app.level("One way home");
  await lab.open(bytes, "Jungle.asm");
  await expect(app.notice).toContainText("The board now shows the level in Jungle.asm");
  await app.expectCell(2, 2, "home");
});

test("the planted bug is marked on the board, and leads to its instruction", async ({ app, lab, page }) => {
  await lab.open(read("levels/solutions/03-simba-bug.asm"));
  await lab.press("Send the moves");
  await expect(lab.status).toContainText(/After key \d+, the wall .* should be/);
  await expect(page.getByRole("gridcell", { name: "marked as wrong" }).first()).toBeVisible();
  await app.press("Go to the line that wrote it");
  await expect(lab.currentLine).toContainText("STR");
});

test("a stray word in GRID shows on the board", async ({ app, lab }) => {
  await lab.open(SOLUTION);
  await lab.press("Run");
  await lab.tab("Memory");
  await lab.region.getByLabel("Go to a label").fill("x40B7");
  await lab.region.getByRole("button", { name: /^x40B7/ }).click();
  await lab.region.getByLabel("New value of x40B7").fill("'?'");
  await lab.press("Set x40B7");
  await app.expectCell(0, 0, "empty, stray ?, marked as wrong");
});

test("a whole program is too long for a link, so a file is offered", async ({ app, lab, page }) => {
  await lab.open(SOLUTION);
  await app.press("Share");
  await page.getByLabel("Include the source").check();
  await app.press("Send a file instead");
  expect((await app.download(/gridstep\.json/)).bytes.toString()).toContain("APPLY_MOVE");
});

test("the board follows a program with lives, and friends are withheld from one without", async ({ app, lab }) => {
  await app.level("A friend in need");
  await lab.open(read("levels/solutions/05-lives-solution.asm"));
  await lab.press("Run");
  await app.press("Move up", "Move up");
  await expect(lab.caption).toContainText("Lives: 2");
  await lab.open(SOLUTION, "plain.asm");
  await app.level("A friend in need");
  await expect(lab.status).toContainText("friend");
});

test("after F8 in the editor, keys go to the program and not into its source", async ({ app, lab }) => {
  await lab.open(SOLUTION);
  await lab.source.focus();
  await app.keys("F8");
  await expect(lab.console).toBeFocused();
  await app.keys("l");
  await expect(lab.caption).toContainText("row 2, column 2");
  await expect(lab.status).toHaveText("Waiting for a key.");
});

test("a program keeps to one draft through the gallery, and an older copy says that it is", async ({ app, lab, page }) => {
  await lab.open(SOLUTION, "mine.asm");
  await app.level("One way home");
  await app.level("Wrong keys");
  await app.menu("File", "Drafts");
  await expect(app.dialog.getByRole("listitem")).toHaveText([/Wrong keys.*mine\.asm/]);
  await app.keys("Escape");

  await lab.press("Title and notes: Wrong keys");
  await app.title.fill("My board");
  await app.keys("Escape");
  await app.level("No way home");
  await expect(lab.button("Title and notes: No way home")).toBeVisible();
  await lab.goToLine(1);
  await page.keyboard.type("; newer ");
  await page.goBack();
  await expect(lab.button("Title and notes: My board")).toBeVisible();
  await expect(app.notice).toContainText("There is a newer version of mine.asm");
});

test("a Jungle.asm that is opened with the program goes onto the board", async ({ app, lab }) => {
  await app.level("One way home");
  await app.menu("File", "Download");
  const { bytes } = await app.download("Jungle.asm");
  await app.level("Wrong keys");
  await app.open({ "a-program.asm": SOLUTION, "Jungle.asm": bytes });
  await expect(lab.status).toContainText("Ready");
  await app.expectCell(7, 6, "home");
});
