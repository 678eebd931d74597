// A lecturer's own exercises and courses, from writing one to marking its class.
import { MarkScreen, zip } from "./class.js";
import { CodeScreen, test } from "./code-screen.js";
import { Gridstep, expect, read } from "./page.js";

const SUM = read("levels/exercises/sum.toml");
const SOLUTION = /\[solution\].*?'''\n(.*?)'''/s;
const SUM_SOLUTION = SUM.match(SOLUTION)[1];
const COURSE = `gridstep = 1
title = "Week 1"
locked = true
solver = false

[[lesson]]
level = "round-the-block"

[[lesson]]
file = "sum.toml"
`;

async function replaceSource(lc3, text) {
  await lc3.source.focus();
  await lc3.app.keys("Control+a");
  await lc3.app.page.keyboard.insertText(text);
}

test("a lecturer writes an exercise, and a student does it from its link", { tag: "@main" }, async ({ app, lc3, page }) => {
  await app.visit("lecturer/");
  await app.menu("Teach", "Set an exercise or course");
  const writing = new CodeScreen(app, "Exercise");
  await writing.goToLine(2);
  await page.keyboard.type("colour = 1\n");
  await expect(writing.problems).toContainText("has no field colour");
  await app.keys("ArrowUp", "Shift+End", "Delete");
  await app.keys("Control+End");
  await page.keyboard.insertText("[[part.case]]\nset = { R0 = 50 }\n");
  await writing.press("Fill in the answers");
  await expect(writing.region).toContainText("The solution passes every case.");
  await app.expectAccessible();
  await writing.press("Get the students' link");

  await app.visit(`./${new URL(await app.link()).hash}`);
  const brief = lc3.region.getByRole("region", { name: "Brief" });
  await expect(brief.getByRole("strong")).toHaveText(["subroutine", "every other register"]);
  await expect(brief).toContainText("1 hidden case");
  await expect(app.cell(0, 0)).toBeHidden();
  await replaceSource(lc3, ".ORIG x3000\nDOUBLE ADD R1, R0, #1\nRET\n.END\n");
  await lc3.press("Check");
  await expect(lc3.results).toContainText("R1 should be 4, but is 3");
  await lc3.button(/^Open in the debugger/).click();
  await expect(lc3.currentLine).toContainText("DOUBLE");
  await page.reload();
  await replaceSource(lc3, ".ORIG x3000\nDOUBLE ADD R1, R0, R0\nRET\n.END\n");
  await lc3.press("Check");
  await expect(lc3.results).toContainText("Everything passes");
  await lc3.results.getByText("Call a subroutine by hand").click();
  await lc3.results.getByLabel("R0").fill("21");
  await lc3.press("Call");
  await expect(lc3.results).toContainText("It returns with R1 = 42");
  await app.expectAccessible();
});

test("the first screen leads to a starter course, where a student fails and then passes", { tag: "@main" }, async ({ app, c, page }) => {
  await app.press("Learn C");
  await expect(c.region.getByRole("region", { name: "Brief" })).toContainText("Hello, you");
  await c.press("Check");
  await expect(c.results).toContainText("Hello, Ada!");
  await replaceSource(c, read("levels/exercises/hello.toml").match(SOLUTION)[1]);
  await c.press("Check");
  await expect(page.getByRole("navigation", { name: "Course" }).getByRole("status")).toContainText("Done");
  await app.press("Next");
  expect(await app.link()).toMatch(/#course=c&lesson=2$/);
});

test("a starter lesson is a template, with its solution only in the lecturer's copy", async ({ app }) => {
  const writing = new CodeScreen(app, "Exercise");
  for (const [copy, verdict] of [["./", "With your solution"], ["lecturer/", "The solution passes every case."]]) {
    await app.visit(copy);
    await app.menu("Teach", "Set an exercise or course");
    await app.choose("Starter lesson", "C: A linked playlist");
    await expect(writing.source).toContainText("A linked playlist");
    await expect(writing.region).toContainText(verdict);
  }
});

test("a brief's markup stays text", async ({ app, lc3 }) => {
  const markup = "<img src=x onerror=alert(1)> [here](https://example.com) ![alt](https://example.com/a.png)";
  await app.open({ "sum.toml": SUM.replace("Write the subroutine", markup) });
  const brief = lc3.region.getByRole("region", { name: "Brief" });
  await expect(brief).toContainText("<img src=x onerror=alert(1)> here (https://example.com)");
  await expect(brief.locator("img, a")).toHaveCount(0);
});

test("a class is marked against an exercise that comes with it", async ({ app, lc3 }) => {
  const wrong = SUM_SOLUTION.replace("BRn DONE", "BRnz DONE");
  await app.open({ "sum.toml": SUM, "class.zip": zip({ "class/ada/sum.asm": SUM_SOLUTION, "class/bo/sum.asm": wrong }) });
  const marks = new MarkScreen(app);
  await expect(marks.totals).toHaveText(["10", "0"]);
  await marks.row("bo").getByRole("button", { name: /^fail/ }).click();
  await marks.student.getByRole("button", { name: /^Open in the debugger/ }).click();
  await expect(lc3.status).toContainText("R2 should be 7");
});

test("opening a course stores nothing, and a double-click on Next goes on by one lesson", async ({ app, page }) => {
  await app.open({ "week.toml": `${COURSE}[[lesson]]\nlevel = "corner"\n`, "sum.toml": SUM });
  await expect(app.button("Next")).toBeVisible();
  const link = await app.link();
  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await app.visit(link);
  await app.button("Next").dblclick();
  await app.press("C");
  await expect(app.notice).toContainText("This lesson is not in C.");
  await expect(page.getByRole("navigation", { name: "Course" })).toContainText("2 of 3");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("work in an embedded exercise outlasts a reload, and opens in the full page", async ({ app, context, lc3, page }) => {
  await app.open({ "sum.toml": SUM });
  await expect(lc3.source).toBeVisible();
  const link = await app.link();
  await page.goto("about:blank");
  await app.visit(link.replace("#", "?embed#"));
  await replaceSource(lc3, "; typed in the embed");
  await expect(app.button("Drafts")).toBeVisible();
  await page.reload();
  await expect(lc3.source).toContainText("typed in the embed");
  const [tab] = await Promise.all([context.waitForEvent("page"), page.getByRole("link", { name: "Open the full page" }).click()]);
  await expect(new CodeScreen(new Gridstep(tab), "LC-3").source).toContainText("typed in the embed");
});

for (const view of ["", "?present", "?embed"]) {
  test(`a course goes from a locked puzzle to an exercise, in the view "${view}"`, async ({ app, lc3, page }) => {
    await app.open({ "week.toml": COURSE, "sum.toml": SUM });
    const bar = page.getByRole("navigation", { name: "Course" });
    await expect(bar).toContainText("Week 1");
    const link = await app.link();
    await page.goto("about:blank");
    await app.visit(link.replace("#", `${view}#`));
    await expect(page.getByText("The shortest way to win takes 7 moves.")).toBeVisible();
    for (const name of ["Solve", "Hint", "Edit the board"]) await expect(app.button(name)).toBeHidden();
    await app.keys(..."3334322");
    await expect(bar).toContainText("Done");
    await app.press("Next", "Lessons");
    await expect(app.button("1. Round the block, done")).toBeVisible();
    await expect(lc3.region).toContainText("adds up an array");
    await app.expectAccessible();
  });
}

test("a lecturer starts from a zip of test files, and students see the first as a sample", async ({ app, lc3, page }) => {
  await app.menu("Teach", "Set an exercise or course");
  const writing = new CodeScreen(app, "Exercise");
  const tests = { "1.in": "a", "1.out": "a\n", "hidden/1.in": "b", "hidden/1.out": "b\n", "echo.asm": ".ORIG x3000\nGETC\nOUT\nHALT\n.END\n" };
  const file = { name: "echo.zip", mimeType: "application/zip", buffer: Buffer.from(zip(tests)) };
  await page.getByLabel("Choose test files or a zip").setInputFiles(file);
  await expect(app.notice).toContainText("Made 2 cases, with 1 hidden");
  await expect(writing.region).toContainText("The solution passes every case.");
  await writing.press("See it as a student");
  await expect(lc3.region.getByRole("region", { name: "Brief" }).getByRole("figure")).toHaveText([/^Input\s*a$/, /^Output\s*a\s*$/]);
  await app.expectAccessible();
});

test("a homework is marked against its course, with one total for each student", async ({ app, lc3, page }) => {
  const marks = new MarkScreen(app);
  const largest = read("levels/exercises/largest.toml");
  await app.open({
    "course.toml": `${COURSE}\n[[lesson]]\nfile = "largest.toml"\n`,
    "sum.toml": SUM,
    "largest.toml": largest,
    "class.zip": zip({
      "ann/sum.asm": SUM_SOLUTION,
      "ann/largest.c": largest.match(/\[solution\].*?'''\n(.*?)'''/s)[1],
      "bo/sum.asm": SUM_SOLUTION.replace("BRn DONE", "BRnz DONE"),
      "bo/sum_old.asm": SUM_SOLUTION,
    }),
  });
  await expect(marks.totals).toHaveText(["20", "0"]);
  await marks.names.last().getByRole("button").click();
  await app.expectAccessible();
  await marks.student.getByRole("button", { name: /^Open in the debugger/ }).click();
  await expect(lc3.region).toContainText("R2 should be 7");
  await page.goBack();
  await app.choose("File for Sum an array", "sum_old.asm");
  await expect(marks.totals).toHaveText(["20", "10"]);
});

test("a zip on the writing screen is test files or else a class, whose chosen student a phone shows", async ({ app, page }) => {
  await app.menu("Teach", "Set an exercise or course");
  await expect(new CodeScreen(app, "Exercise").source).toBeVisible();
  await app.open({ "echo.zip": zip({ "1.in": "a", "1.out": "a" }) });
  await expect(app.notice).toContainText("Made 1 case");
  await app.open({ "class.zip": zip({ "ann/a.c": "int main(void) {}", "bo/a.c": "int main(void) { return 0; }" }) });
  const marks = new MarkScreen(app);
  await expect(marks.names).toHaveCount(2);
  await page.setViewportSize({ width: 360, height: 640 });
  await marks.names.last().getByRole("button").click();
  await expect(marks.student.getByRole("heading", { name: "bo", exact: true })).toBeInViewport();
});
