import { CodeScreen, SOLUTION, program, test } from "./code-screen.js";
import { Gridstep, expect } from "./page.js";

test("the editor is downloaded only when the panel opens, with an example that runs", async ({ page }) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const lc3 = new CodeScreen(await new Gridstep(page).visit());
  expect(requests.join()).not.toContain("editor");
  await expect(lc3.region).toHaveCount(0);
  await lc3.app.press("LC-3", "Examples", "Hello");
  await expect(lc3.source).toContainText("PUTS");
  expect(requests.join()).toContain("editor");
  await lc3.press("Run");
  await expect(lc3.console).toContainText("Hello");
});

test("errors appear as one types, and Fix corrects the text", { tag: "@main" }, async ({ lc3, page }) => {
  await lc3.open(program("; café 😀 | LOOP ADD R1, R1, #-1 |  | HALT"));
  await lc3.goToLine(4);
  await page.keyboard.type("BRp LOPO");
  await expect(lc3.problems).toContainText(/Line 4.*LOPO/);
  await expect(lc3.region.locator(".cm-lintRange-error")).toHaveText("LOPO");
  await lc3.press("Fix (problem 1)");
  await expect(lc3.source).toContainText("BRp LOOP");
  await expect(lc3.problems.getByRole("listitem")).toHaveCount(0);
  await expect(lc3.region.locator(".address-gutter")).toHaveText("");
  await lc3.press("Step");
  await expect(lc3.region.locator(".address-gutter")).toContainText("x3001 03FE");
});

test("completion, help and going to a label", async ({ app, lc3 }) => {
  await lc3.open(program(" | HALT | COUNTER .FILL #1"));
  await lc3.goToLine(2);
  await app.page.keyboard.type("LD R0, COU");
  await app.page.getByRole("option", { name: "COUNTER" }).click();
  await expect(lc3.source).toHaveAccessibleDescription(/COUNTER is x3002, on line 4/);
  await app.keys("F2", "End");
  await expect(lc3.source).toHaveAccessibleDescription(/^\.FILL/);
});

test("undo survives a run, and an edit in mid-run says so", async ({ app, lc3 }) => {
  await lc3.open(program("GETC | HALT"));
  await lc3.press("Run");
  await expect(lc3.status).toContainText("Waiting for a key");
  await lc3.goToLine(2);
  await app.page.keyboard.insertText("NOP\n");
  await expect(lc3.status).toContainText("made changes since this run began");
  await expect(lc3.currentLine).toHaveText("GETC");
  await lc3.press("Restart without running", "Run");
  await lc3.source.press("Control+z");
  await expect(lc3.source).not.toContainText("NOP");
});

test("a reload keeps the source, and a link carries it only when asked", async ({ app, lc3, page, context }) => {
  await app.press("LC-3");
  await lc3.source.press("Control+a");
  await page.keyboard.insertText(program("HALT ; mine | GRID .BLKW 1 | CURRENT_ROW .BLKW 1"));
  await lc3.set("Edition", "2nd");
  await page.reload();
  await expect(lc3.source).toContainText("; mine");
  const plain = await new Gridstep(await context.newPage()).visit(await app.link());
  await expect(new CodeScreen(plain).region).toHaveCount(0);
  await page.getByLabel("Include the source").check();
  const friend = new CodeScreen(await new Gridstep(await context.newPage()).visit(await app.link()));
  await expect(friend.source).toContainText("; mine");
  await friend.press("Settings");
  await expect(friend.app.dialog.getByRole("combobox", { name: "Edition" })).toHaveValue("2nd");
});

test("object files download, and open again", async ({ app, lc3 }) => {
  await lc3.open(program('LEA R0, M | PUTS | HALT | M .STRINGZ "ok"'));
  const save = async (name) => {
    await app.menu("File", "Download");
    return (await app.download(name)).bytes;
  };
  expect((await save("program-lc3sim.sym")).toString()).toMatch(/M\s+3003/);
  expect((await save("program.lst")).toString()).toMatch(/F022.*PUTS/);
  expect((await save("program-lc3tools.obj")).toString("hex")).toMatch(/^1c3015c0010101003001/);
  const object = await save("program-lc3sim.obj");
  expect(object.toString("hex")).toBe("3000e002f022f025006f006b0000");
  await app.open({ "program.obj": object });
  await expect(lc3.button("program.hex")).toBeVisible();
  await lc3.press("Run");
  await expect(lc3.console).toContainText("ok");
});

test("several files make one program, each in its tab", async ({ app, lc3 }) => {
  await app.open({
    "data.asm": ".ORIG x4000\n.FILL x2A\n.END",
    "main.asm": program("LDI R0, P | OUT | HALT | P .FILL x4000"),
  });
  await lc3.press("Run");
  await expect(lc3.console).toContainText("*");
  await expect(lc3.currentLine).toHaveText("HALT");
  await lc3.press("data.asm");
  await expect(lc3.source).toContainText("x2A");
});

test("Enter accepts a suggestion only once it has been chosen", { tag: "@main" }, async ({ app, lc3, page }) => {
  await lc3.open(program(" | HALT | NUM1 .FILL x41"));
  await lc3.goToLine(2);
  const suggestion = page.getByRole("option", { name: "NUM1" });
  // The editor ignores keys for a list that has only just opened, which would hide the fault.
  const typeAndRead = async (text) => {
    await page.keyboard.type(text);
    await expect(suggestion).toBeVisible();
    await page.evaluate(() => {
      const now = Date.now;
      Date.now = () => now() + 200;
    });
  };
  await typeAndRead("LD R0, NUM");
  await app.keys("Enter");
  await typeAndRead("LD R1, NUM");
  await app.keys("ArrowDown", "Enter");
  await expect(lc3.source.locator(".cm-line")).toHaveText([".ORIG x3000", "LD R0, NUM", "LD R1, NUM1", "HALT", "NUM1 .FILL x41", ".END", ""]);
});

test("Fix offers each label that is equally near", async ({ lc3 }) => {
  await lc3.open(program("BR SM_DOEN | SM_DOWN NOP | SM_DONE HALT"));
  await expect(lc3.problems.getByRole("button", { name: "Fix" })).toHaveText([/SM_DO(WN|NE)/, /SM_DO(WN|NE)/]);
  await expect(lc3.button("Fix: SM_DOWN (problem 1)")).toBeVisible();
  await lc3.press("Fix: SM_DONE (problem 1)");
  await expect(lc3.source).toContainText("BR SM_DONE");
});

test("find and replace, go to line and toggle comment", { tag: "@main" }, async ({ app, lc3, page }) => {
  await lc3.open(program("OLD ADD R1, R1, #-1 | BRp OLD | HALT"));
  await app.keys("Control+f");
  await page.keyboard.type("OLD");
  await lc3.region.getByRole("textbox", { name: "Replace" }).pressSequentially("NEW");
  await lc3.press("replace all");
  await app.keys("Escape", "Control+g", "Control+a", "3", "Enter", "Control+/");
  await app.menu("Edit", "Go to line");
  await app.keys("Control+a", "4", "Enter");
  await app.menu("Edit", "Toggle comment");
  await expect(lc3.source).toBeFocused();
  await expect(lc3.source.locator(".cm-line")).toHaveText([".ORIG x3000", "NEW ADD R1, R1, #-1", "; BRp NEW", "; HALT", ".END", ""]);
});

test("find and go to line have the focus before another key can reach the source", async ({ app, lc3 }) => {
  await lc3.open(program("HALT"));
  for (const [key, field] of [["f", "search"], ["g", "line"]]) {
    const focused = await lc3.source.evaluate(async (source, key) => {
      source.focus();
      // Yew puts off its effects when the clock says that a frame is slow.
      const { now } = Date;
      let time = now();
      Date.now = () => (time += 20);
      source.dispatchEvent(new KeyboardEvent("keydown", { key, ctrlKey: true, bubbles: true, cancelable: true }));
      for (let turn = 0; turn < 100; turn++) await Promise.resolve();
      Date.now = now;
      return document.activeElement.name;
    }, key);
    expect(focused).toBe(field);
    await app.keys("Escape");
  }
});

test("the starter opens where the work begins, and the outline leads to each routine", async ({ app, lc3 }) => {
  await app.press("Save Simba", "LC-3");
  await expect(lc3.source.getByText(/^IS_INPUT_VALID/)).toBeInViewport();
  await app.menu("Outline", "DISPLAY_JUNGLE");
  await expect(lc3.source).toBeFocused();
  await expect.poll(() => lc3.caretLine()).toMatch(/^DISPLAY_JUNGLE/);
  await lc3.press("Run");
  await app.keys("i");
  await expect(lc3.status).toContainText("IS_INPUT_VALID is not written yet");
});

test("a file is renamed, and keeps its text and its breakpoints", async ({ app, lc3, page }) => {
  await lc3.open(program("NOP | HALT"));
  await lc3.goToLine(3);
  await app.keys("F9");
  await app.menu("Edit", "Rename this file");
  await page.keyboard.type("Program4.asm\n");
  await page.reload();
  await expect(page).toHaveTitle(/^Program4\.asm/);
  await lc3.press("Run");
  await expect(lc3.status).toContainText("breakpoint on line 3");
  expect(await lc3.downloaded("Program4.asm")).toBe(program("NOP | HALT"));
});

test("undo outlasts a new name and another level, and brings a breakpoint back with its line", async ({ app, lc3, page }) => {
  await lc3.open(SOLUTION);
  await lc3.goToLine(12);
  await app.keys("F9", "Shift+ArrowDown", "Control+x");
  const breakpoint = lc3.region.locator(".breakpoint");
  await expect(breakpoint).toHaveCount(0);
  await app.menu("Edit", "Rename this file");
  await page.keyboard.type("Program4.asm\n");
  await expect(lc3.button("Program4.asm")).toBeVisible();
  await lc3.source.press("Control+z");
  await expect(breakpoint).toHaveCount(1);
  await app.press("Levels");
  await app.button("Empty board Save Simba").click();
  await expect(app.dialog).toBeHidden();
  await lc3.source.press("Control+y");
  await expect(breakpoint).toHaveCount(0);
  await lc3.source.press("Control+z");
  expect(await lc3.downloaded("Program4.asm")).toBe(SOLUTION);
});

test("two lines that come as one text input change nothing else", async ({ app, lc3, page }) => {
  await lc3.open(SOLUTION);
  await lc3.source.focus();
  await app.keys("Control+End", "PageUp", "PageUp", "End");
  await page.keyboard.insertText("; one\n; two");
  const text = await lc3.downloaded();
  expect(text).not.toBe(SOLUTION);
  expect(text.replace("; one\n; two", "")).toBe(SOLUTION);
});
