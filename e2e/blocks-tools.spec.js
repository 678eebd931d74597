import { strFromU8, unzipSync } from "fflate";
import { REPORT, expect, test } from "./page.js";

const paste = (app, text) => app.dialog.getByLabel("What your program printed").fill(text);
const puzzle = (app) => app.page.locator(".puzzle");

test("a student's output is set against the right report", { tag: "@main" }, async ({ app }) => {
  await app.press("Test my program");
  await paste(app, REPORT);
  await expect(app.dialog).toContainText("That is the right report, to the byte.");
  await paste(app, REPORT.replaceAll("O", "0"));
  await expect(app.dialog.getByRole("listitem")).toContainText(["the digit 0 where a block is the capital letter O"]);
  await paste(app, REPORT.replace("\n.", "\nO"));
  await expect(app.dialog.getByRole("listitem")).toHaveText(["Row 0, column 0 should be . (empty), but is O."]);
  await expect(app.dialog.getByRole("figure", { name: "Your layout" }).getByRole("img")).toHaveAccessibleName(/^row 0, column 0: block, marked as wrong/);
});

test("a misreading is named, and leads to the first move where it matters", async ({ app }) => {
  const count = (name) => Number(REPORT.match(new RegExp(`${name}: (\\d+)`))[1]);
  await app.press("Test my program");
  await paste(app, REPORT.replace(/Valid moves: \d+/, `Valid moves: ${count("Valid moves") + count("Valid pushes")}`));
  await expect(app.dialog).toContainText("a program that counts a valid push as a valid move too");
  await app.dialog.getByRole("button", { name: "Go to move" }).click();
  await expect(app.status).toContainText(/(?<!in)valid push/i);
});

test("the test set's files open, and give their own reports", async ({ app }) => {
  await app.press("Test my program");
  const files = unzipSync((await app.download("Download the test set")).bytes);
  await app.keys("Escape");
  const input = Object.keys(files).findLast((name) => name.endsWith("blocks1.txt"));
  const report = Object.keys(files).find((name) => name !== input && name.startsWith(input.replace("blocks1.txt", "")));
  await app.open({ "blocks1.txt": files[input] });
  await app.choose("Speed", "Full speed");
  await app.press("Run");
  await app.expectText(app.output, strFromU8(files[report]));
});

test("a puzzle is hinted, solved and compared with the shortest way", { tag: "@main" }, async ({ app }) => {
  await app.level("Round the block");
  await expect(puzzle(app)).toContainText(/The shortest way to win takes \d+ moves/);
  await app.press("Hint");
  await expect(puzzle(app)).toContainText(/Go (left|up|right|down)\. From here/);
  await app.press("Solve");
  await expect(puzzle(app)).toContainText("no way is shorter");
});

test("an author is told when a level cannot be won, and targets travel in a link", async ({ app }) => {
  await app.level("No way home");
  await expect(puzzle(app)).toContainText("This level cannot be won.");
  await app.level("The Blocks sample");
  await app.press("Edit the board", "Target");
  await app.cell(4, 0).click();
  await app.visit(await app.link());
  await app.expectCell(4, 0, "empty, target");
  await expect(puzzle(app)).toContainText("The shortest way to win");
});

test("Solve keeps the moves that it replaces, as comments", async ({ app }) => {
  await app.level("Round the block");
  await app.moves.fill("1 1 // my idea\n// more");
  await app.press("Solve");
  await expect(app.moves).toHaveValue("3 3 3 4 3 2 2\n// 1 1 // my idea\n// more");
});
