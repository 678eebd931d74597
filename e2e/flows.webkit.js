// The main flows in WebKit, which is the engine of Safari.
import { Key } from "selenium-webdriver";
import { zip } from "./class.js";
import { BUGGY, C_SOLUTION, HALTING, SOLUTION, program } from "./code-screen.js";
import { REPORT, expect, read } from "./page.js";
import { labelled, test } from "./webdriver.js";

const LINK = `${labelled("Sharing")} input`;
const STATUS = ".workspace > .status";
const CONSOLE = labelled("Console");
const RESULTS = labelled("Results of the check");
const SOURCE = labelled("Source");

const COURSE = `gridstep = 1
title = "Week 1"
[[lesson]]
file = "double.toml"
[[lesson]]
level = "round-the-block"
`;
const EXERCISE = `gridstep = 1
title = "Double a number"
language = "lc3"
brief = "Give twice R0 in R1."
starter = { name = "double.asm", text = "; Your code goes here." }
[[part]]
name = "DOUBLE"
call = "DOUBLE"
case = [{ set = { R0 = 2 }, expect = { R1 = 4 } }]
`;

async function openSource(app, name, source) {
  await app.open({ [name]: source });
  await app.expectShown("button", name);
  await app.expectShown(SOURCE);
  expect(await app.driver.executeScript(() => document.documentElement.scrollHeight - innerHeight), "room to scroll the page").toBe(0);
}

test("a level is run, and another is played by hand and shared", async ({ app }) => {
  await app.press("Run");
  await app.expectTexts(labelled("Output"), REPORT);
  await app.press("Levels", "Round the block");
  await app.expectToSay("main", "The shortest way to win takes 7 moves.");
  await app.keys("3334322");
  await app.expectToSay("main", "no way is shorter");
  await app.press("Share");
  await app.expectToSay(LINK, "#v1.");
  const [link] = await app.texts(LINK);
  await app.driver.executeScript(() => localStorage.clear());
  await app.visit(link);
  await app.expectTexts("#moves", "3 3 3 4 3 2 2");
});

test("an LC-3 program is stepped, takes keys, and is checked", async ({ app }) => {
  await openSource(app, "echo.asm", program("ADD R1, R1, #5 | GETC | OUT | GETC | OUT | HALT"));
  await app.press("Step");
  await app.expectToSay(labelled("Registers"), "R1 x0005");
  await app.expectTexts(".current-line", "GETC");
  await app.press("Run");
  await app.expectToSay(STATUS, "Waiting for a key");
  await app.keys(" k");
  await app.expectTexts(CONSOLE, ` k${HALTING}`);

  await openSource(app, "simba.asm", BUGGY);
  await app.press("Check");
  await app.expectToSay(RESULTS, "6 of 8 pass. Fix APPLY_MOVE next.");
  await app.press("Open in the debugger: APPLY_MOVE");
  await app.expectToSay(".current-line", "ST R0, AM_R0");
});

test("a C program is run and checked, and its pane is widened", async ({ app }) => {
  await openSource(app, "blocks.c", C_SOLUTION);
  await app.press("Run");
  await app.expectTexts(CONSOLE, REPORT);
  await app.expectShown(labelled("row 0, column 6: man"));
  await app.press("Check");
  await app.expectToSay(RESULTS, "Everything passes.");
  await app.drag(labelled("Width of the side panel"), STATUS);
  await app.expectShown(`${labelled("Width of the side panel")}:not([aria-valuetext])`);
});

test("a list in C is stepped through and drawn", async ({ app }) => {
  const source = read("crates/workbench/tests/diagrams/list.c");
  await openSource(app, "list.c", source);
  await app.click(".cm-line", "head = reverse(head); // Look here.");
  await app.keys(Key.F4);
  await app.expectToSay(".current-line", "Look here");
  await app.press("Memory");
  await app.expectShown("button", "head->next->value is 4");
  await app.press("Step");
  await app.expectToSay(".current-line", "struct node *done = NULL;");
  await app.press("Step out");
  await app.expectToSay(STATUS, "reverse returned");
  const arrows = await app.driver.executeScript(() => [...document.querySelectorAll(".diagram svg g")].map((arrow) => arrow.getBoundingClientRect().width));
  expect(arrows.filter((width) => width > 0).length).toBeGreaterThanOrEqual(10);
});

test("a lesson is typed in and passed, and its draft is back after a reload", async ({ app }) => {
  const solution = program("DOUBLE ADD R1, R0, R0 | RET");
  await app.open({ "week.toml": COURSE, "double.toml": EXERCISE });
  await app.expectToSay(labelled("Brief"), "Give twice R0 in R1.");
  await app.fill(".cm-line", solution);
  await app.press("Check");
  await app.expectToSay(RESULTS, "Everything passes.");
  await app.expectToSay(labelled("Course"), "Done");
  await app.reload();
  await app.expectToSay(SOURCE, "DOUBLE ADD R1, R0, R0");
  await app.expectToSay(labelled("Course"), "Done");
  await app.press("Next");
  await app.expectToSay(labelled("Course"), "2 of 2");
});

test("a level is painted by dragging, and its draft is back after a reload", async ({ app }) => {
  await app.press("Edit the board", "Block");
  await app.expectShown("[aria-pressed=true]", "Block");
  await app.drag(labelled("row 0, column 0: empty"), labelled("row 0, column 1: empty"));
  await app.fill(labelled("Title"), "Mine");
  await app.fill("#moves", "left // half done");
  await app.reload();
  await app.expectTexts(`${labelled("Title")}, #moves`, "Mine", "left // half done");
  for (const column of [0, 1]) await app.expectShown(labelled(`row 0, column ${column}: block`));
});

test("a small class is marked from a zip", async ({ app }) => {
  await app.open({ "class.zip": zip({ "class/ann.asm": SOLUTION, "class/bo.asm": BUGGY, "class/cy.asm": SOLUTION }) });
  await app.expectToSay(".mark-screen > [role=status]", "Marked 3 students: 2 passed everything.");
  await app.fill(labelled("Points for APPLY_MOVE"), "2.5");
  await app.expectTexts(`${labelled("Marks")} tbody td:last-child`, "2.5", "0", "2.5");
  await app.press("bo");
  await app.expectToSay(labelled("Student"), "should be closed");
});
