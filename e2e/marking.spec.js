import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { ENDLESS, classOf, zip } from "./class.js";
import { BUGGY, SOLUTION, STARTER, test } from "./lab.js";
import { expect } from "./page.js";

const CLASS = {
  "class/a-right/Program4.asm": SOLUTION,
  "class/a-right/Program4.obj": Buffer.from([0x40, 0, 0xf0, 0x25]),
  "class/b-bug.asm": BUGGY,
  "class/c-stubs.asm": STARTER,
  "class/d-endless.asm": ENDLESS,
  "class/e-binary.asm": Buffer.from([0, 1, 2, 255, 0, 0, 7]),
  "class/=1+1 <b>.asm": SOLUTION,
  "__MACOSX/class/._b-bug.asm": "litter",
};
const NAMES = ["=1+1 <b>.asm", "a-right/Program4.asm", "b-bug.asm", "c-stubs.asm", "d-endless.asm", "e-binary.asm"];

const names = (app) => app.dialog.locator("tbody").getByRole("rowheader");
const row = (app, name) => app.dialog.getByRole("row", { name });

function written(files, folder) {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
    writeFileSync(`${folder}/${path}`, contents);
  }
  return `${folder}/class`;
}

test("mark a zip, give points, sort, and download the marks", { tag: "@main" }, async ({ app }) => {
  await app.open({ "class.zip": zip(CLASS) });
  await expect(app.dialog).toContainText("Nothing leaves this browser");
  await expect(app.dialog.getByRole("status")).toContainText("Marked 6 submissions: 2 passed everything.");
  await expect(names(app)).toHaveText(NAMES);
  await expect(row(app, "e-binary.asm")).toContainText("It is not a text file.");

  await app.dialog.getByLabel("Points for SAFE_MOVE").fill("2.5");
  await app.dialog.getByLabel("Points for game").fill("ten");
  await expect(app.dialog).toContainText("Found ten for game, expected a number");
  await app.dialog.getByLabel("Points for game").fill("10");
  await app.press("Score", "Score");
  await expect(app.dialog.locator("tbody td:last-child:not([colspan])")).toHaveText(["12.5", "12.5", "2.5", "2.5", "0"]);

  const csv = await app.download("Download CSV");
  const lines = csv.bytes.toString().trimEnd().split("\r\n");
  expect([csv.name, lines.length]).toEqual(["marks.csv", 7]);
  expect(lines[1]).toMatch(/^'=1\+1 <b>\.asm,simba,true,pass,.*,2\.5,10,12\.5,0,Everything passes\.$/);
  const { submissions } = JSON.parse((await app.download("Download JSON")).bytes);
  expect(submissions.map(({ name, passed }) => [name, passed])).toEqual(NAMES.map((name, index) => [name, index < 2]));
});

test("a cell opens its case in the debugger, and the marks wait without a draft being made", async ({ app, lab }) => {
  await app.open({ "right.asm": SOLUTION, "wrong.asm": BUGGY });
  await app.button(/^fail: APPLY_MOVE/, row(app, "wrong.asm")).click();
  await app.keys("Escape");
  await expect(app.button(/^fail: APPLY_MOVE/, row(app, "wrong.asm"))).toBeFocused();
  await app.keys("Enter");
  await app.press("Open in the debugger: APPLY_MOVE");
  await expect(lab.currentLine).toContainText("ST R0, AM_R0");
  await expect(lab.status).toContainText("should be closed");
  await lab.set("Edition", "2nd");
  await app.level("One way home");
  await app.cell(0, 0).press("ArrowUp");
  await app.menu("File", "Drafts");
  await expect(app.dialog).toContainText("No drafts yet");
  await app.keys("Escape");
  await app.press("Back to the marks");
  await expect(names(app)).toHaveText(["right.asm", "wrong.asm"]);
});

test("cancelling the file chooser leaves the dialog open", async ({ app }) => {
  await app.menu("Teach", "Mark a class");
  await app.dialog.getByLabel("Choose files or a zip").dispatchEvent("cancel", { bubbles: true });
  await expect(app.dialog).toBeVisible();
});

test("a folder is marked when it is chosen", async ({ app }, { outputDir }) => {
  await app.menu("Teach", "Mark a class");
  await app.dialog.getByLabel("Choose a folder").setInputFiles(written(CLASS, outputDir));
  await expect(names(app)).toHaveText(NAMES);
});

test("a folder is marked when it is dropped, however many files it lists", async ({ app, context, page }, { outputDir }) => {
  const notes = Array.from({ length: 120 }, (_, index) => [`class/a-right/${index}.txt`, "notes"]);
  const data = { items: [], files: [written({ ...CLASS, ...Object.fromEntries(notes) }, outputDir)], dragOperationsMask: 1 };
  const browser = await context.newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) await browser.send("Input.dispatchDragEvent", { type, x: 400, y: 400, data });
  await expect(names(app)).toHaveText(NAMES);
  await expect(app.dialog).toContainText("121 files");
});

test("marking can be cancelled, and a zip that is none is refused", async ({ app }) => {
  await app.open({ "class.zip": zip(classOf(2000)) });
  await expect(names(app).first()).toBeVisible();
  await app.press("Cancel");
  await expect(app.dialog.getByRole("status")).toContainText(/Cancelled after \d+ of 2000 students/);
  await app.dialog.getByLabel("Choose files or a zip").setInputFiles({ name: "cut.zip", mimeType: "application/zip", buffer: Buffer.from("PK") });
  await expect(app.dialog.getByRole("status")).toContainText("Cannot open cut.zip");
  await expect(names(app)).toHaveCount(0);
});
