import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { unzipSync } from "fflate";
import { ENDLESS, MarkScreen, classOf, zip } from "./class.js";
import { BUGGY, C_BUGGY, C_SOLUTION, SOLUTION, STARTER, test as base } from "./code-screen.js";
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
const NAMES = ["=1+1 <b>", "a-right", "b-bug", "c-stubs", "d-endless", "e-binary"];

const test = base.extend({ marks: ({ app }, use) => use(new MarkScreen(app)) });

function written(files, folder) {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
    writeFileSync(`${folder}/${path}`, contents);
  }
  return `${folder}/class`;
}

test("mark a zip in workers, give points, sort, and export", { tag: "@main" }, async ({ app, marks, page }) => {
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    window.tasks = 0;
    Worker.prototype.postMessage = function (message) {
      window.tasks += message instanceof Uint8Array;
      postMessage.call(this, message);
    };
  });
  const downloads = [];
  page.on("request", (request) => request.url().endsWith(".wasm") && downloads.push(request.url()));
  await app.open({ "class.zip": zip(CLASS) });
  await expect(marks.status).toContainText("Marked 6 students: 2 passed everything.");
  expect(await page.evaluate(() => window.tasks)).toBe(6);
  expect(downloads, "the workers are handed the page's code").toEqual([...new Set(downloads)]);
  await expect(marks.names).toHaveText(NAMES);
  await expect(marks.row("e-binary")).toContainText("It is not a text file.");

  await page.getByLabel("Points for SAFE_MOVE").fill("2.5");
  await page.getByLabel("Points for game").fill("ten");
  await app.press("Export");
  await expect(app.dialog).toContainText("Found ten for game, expected a number");
  await app.keys("Escape");
  await page.getByLabel("Points for game").fill("10");
  await app.press("Score", "Score");
  await expect(marks.totals).toHaveText(["12.5", "12.5", "12.5", "12.5", "0", "0"]);

  await app.press("Export");
  const sheet = (await app.download("Spreadsheet")).bytes.toString();
  expect(sheet).toMatch(/^\uFEFF.*\r\n'=1\+1 <b>\.asm,/);
  const pages = Object.values(unzipSync((await app.download("Feedback")).bytes)).map((bytes) => Buffer.from(bytes).toString());
  expect([pages.length, pages.filter((text) => text.includes("=1+1 &lt;b&gt;")).length]).toEqual([6, 1]);
});

test("a Canvas class of blocks.c goes back into its roster", async ({ app, marks, page }) => {
  await app.open({ "submissions.zip": zip({ "doejane_1_10_blocks.c": C_SOLUTION, "doejane_1_11_README.md": "Hi", "roerick_LATE_2_12_blocks.c": C_BUGGY }) });
  await expect(marks.status).toContainText("Marked 2 students from Canvas: 1 passed");
  await page.getByLabel("Points for moves").fill("20");
  await app.press("roerick late");
  await page.getByLabel("Override the score").fill("7.5");
  await app.press("Export");
  await page.getByRole("textbox", { name: "Column" }).fill("Blocks");
  const roster = 'Student,ID,Section,Blocks (9)\n"Doe, Jane",1,A,\n"Roe, Rick",2,A,\n"Poe, José",3,A,\n';
  await page.getByLabel("Choose a roster").setInputFiles({ name: "grades.csv", mimeType: "text/csv", buffer: Buffer.from(roster) });
  await expect(app.dialog).toContainText("grades.csv");
  expect((await app.download("Download the import file")).bytes.toString()).toMatch(/"Doe, Jane",1,A,20\s+"Roe, Rick",2,A,7.5\s+"Poe, José",3,A,/);
  await expect(app.dialog).toContainText("Sent nothing (1): Poe, José");
});

test("a case opens in the debugger, Back leads to the same place, and a fixed copy is marked", async ({ app, lc3, marks, page }) => {
  await app.open({ "right.asm": SOLUTION, "typo.asm": `?${SOLUTION}`, "wrong.asm": BUGGY });
  await app.button(/^fail: APPLY_MOVE/, marks.row("wrong")).click();
  await app.press("Open in the debugger: APPLY_MOVE");
  await expect(lc3.currentLine).toContainText("ST R0, AM_R0");
  await expect(page.getByRole("banner")).toContainText("wrong's program");
  await page.goBack();
  await expect(marks.student.getByRole("heading")).toHaveText("wrong");

  await app.press("Previous", "Open the source, to run it or fix a copy");
  await lc3.goToLine(1);
  await app.keys("Home", "Delete");
  await app.press("Back to the marks");
  await expect(marks.row("typo")).toContainText("edits not marked");
  await app.press("Open the source, to run it or fix a copy", "Mark this copy");
  await expect(marks.row("typo")).toContainText("fixed copy");
  await expect(marks.status).toContainText("2 passed everything");
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("GRID");
});

test("unsaved marks ask before they go, and saved ones open again with their comments", async ({ app, marks, page }) => {
  await app.open({ "ann.c": C_SOLUTION, "bo.c": C_BUGGY });
  await app.press("bo");
  await page.getByLabel("Comment").fill("See <me>");
  await app.open({ "cy.c": C_SOLUTION });
  await expect(marks.status).toContainText("Marked 3 students");
  await app.press("New class", "Keep them");
  const isAsked = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  expect(await isAsked()).toBe(true);
  const saved = await app.download("Save", page);
  expect(await isAsked()).toBe(false);

  await page.reload();
  await expect(page.getByText("Nothing leaves this browser")).toBeVisible();
  await app.open({ [saved.name]: saved.bytes, "late.zip": zip({ "di.c": C_SOLUTION, "ed.c": C_SOLUTION }) });
  await expect(marks.status).toContainText("Marked 5 students");
  await app.press("bo comment");
  await expect(page.getByLabel("Comment")).toHaveValue("See <me>");
});

test("the table and the student are as they were left, after the debugger", async ({ app, lc3, marks, page }) => {
  await app.open({ "class.zip": zip(classOf(40)) });
  await expect(marks.status).toContainText("Marked 40 students");
  await app.press("student-0037");
  await marks.student.getByText("Source: ").click();
  await app.button("Open the source, to run it or fix a copy").scrollIntoViewIfNeeded();
  const places = () => page.locator(".class .scrolls").evaluateAll((panes) => panes.map((pane) => pane.scrollTop));
  const before = await places();
  expect(Math.min(...before)).toBeGreaterThan(0);
  await app.press("Open the source, to run it or fix a copy");
  await lc3.goToLine(1);
  await app.press("Back to the marks");
  await expect(app.button("Open the source, to run it or fix a copy")).toBeFocused();
  expect(await places()).toEqual(before);
});

test("a namesake and a high score are questions, and removing can be undone", async ({ app, marks, page }) => {
  await app.open({ "ann.c": C_SOLUTION, "blocks.c": C_SOLUTION });
  await page.getByLabel("Points for moves").fill("100");
  await app.open({ "blocks.c": C_BUGGY });
  await app.press("Another student's");
  await expect(marks.names).toHaveText(["ann", "blocks.c", "blocks.c (2)"]);

  await app.press("ann");
  await expect(marks.student.getByRole("table", { name: "Points" })).toContainText("100 of 100");
  await page.getByLabel("Override the score").fill("105,5");
  await expect(marks.status).toContainText("more than the 100");
  await app.press("Keep 105,5 as the score");
  await expect(marks.totals.first()).toHaveText("105.5");

  await app.press("Remove this student", "Uploads", "Remove 2. blocks.c");
  await app.keys("Escape");
  await expect(marks.names).toHaveText(["blocks"]);
  await app.keys("Control+z");
  await app.press("Undo");
  await expect(marks.totals).toHaveCount(3);
  await expect(marks.totals.first()).toHaveText("105.5");
});

test("a worker that breaks down costs only its student", async ({ app, marks, page }) => {
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    let tasks = 0;
    Worker.prototype.postMessage = function (message) {
      const isSecond = message instanceof Uint8Array && ++tasks === 2;
      postMessage.call(this, isSecond ? message.slice(0, 3) : message);
    };
  });
  await app.open({ "class.zip": zip(classOf(6)) });
  await expect(marks.status).toContainText("Marked 6 students: 5 passed everything. 1 needs a person.");
  await expect(marks.row("needs a person")).toContainText("no score");
});

test("a folder is marked when it is chosen", async ({ app, marks, page }, { outputDir }) => {
  await app.menu("Teach", "Mark a class");
  await page.getByLabel("Add a folder").setInputFiles(written(CLASS, outputDir));
  await expect(marks.names).toHaveText(NAMES);
});

test("a folder is marked when it is dropped, however many files it lists", async ({ app, context, marks, page }, { outputDir }) => {
  const notes = Array.from({ length: 120 }, (_, index) => [`class/a-right/${index}.txt`, "notes"]);
  const data = { items: [], files: [written({ ...CLASS, ...Object.fromEntries(notes) }, outputDir)], dragOperationsMask: 1 };
  const browser = await context.newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) await browser.send("Input.dispatchDragEvent", { type, x: 400, y: 400, data });
  await expect(marks.names).toHaveText(NAMES);
  await app.press("a-right");
  await expect(marks.student).toContainText("121 files");
});

test("marking can be cancelled, and a zip that is none is refused and loses nothing", async ({ app, marks }) => {
  await app.open({ "class.zip": zip(classOf(1000)) });
  await expect(marks.names.first()).toBeVisible();
  await app.press("Cancel");
  await app.open({ "cut.zip": "PK" });
  await expect(marks.status).toContainText("Cannot open cut.zip");
  await expect(marks.status).toContainText(/cancelled after \d+ of 1000 students/);
});
