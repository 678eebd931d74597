import { Lab, program, test } from "./lab.js";
import { Gridstep, expect } from "./page.js";

test("the editor is downloaded only when the panel opens, with an example that runs", async ({ page }) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const lab = new Lab(await new Gridstep(page).visit());
  expect(requests.join()).not.toContain("editor");
  await expect(lab.region).toHaveCount(0);
  await lab.app.press("LC-3");
  await expect(lab.source).toContainText("PUTS");
  expect(requests.join()).toContain("editor");
  await lab.press("Run");
  await expect(lab.console).toContainText("Hello");
});

test("errors appear as one types, and Fix corrects the text", { tag: "@main" }, async ({ lab, page }) => {
  await lab.open(program("; café 😀 | LOOP ADD R1, R1, #-1 |  | HALT"));
  await lab.goToLine(4);
  await page.keyboard.type("BRp LOPO");
  await expect(lab.problems).toContainText(/Line 4.*LOPO/);
  await expect(lab.region.locator(".cm-lintRange-error")).toHaveText("LOPO");
  await lab.press("Fix (problem 1)");
  await expect(lab.source).toContainText("BRp LOOP");
  await expect(lab.problems.getByRole("listitem")).toHaveCount(0);
  await expect(lab.region.locator(".address-gutter")).toHaveText("");
  await lab.press("Step");
  await expect(lab.region.locator(".address-gutter")).toContainText("x3001 03FE");
});

test("completion, help and going to a label", async ({ app, lab }) => {
  await lab.open(program(" | HALT | COUNTER .FILL #1"));
  await lab.goToLine(2);
  await app.page.keyboard.type("LD R0, COU");
  await app.page.getByRole("option", { name: "COUNTER" }).click();
  await expect(lab.source).toHaveAccessibleDescription(/COUNTER is x3002, on line 4/);
  await app.keys("F2", "End");
  await expect(lab.source).toHaveAccessibleDescription(/^\.FILL/);
});

test("undo survives a run, and an edit in mid-run says so", async ({ app, lab }) => {
  await lab.open(program("GETC | HALT"));
  await lab.press("Run");
  await expect(lab.status).toContainText("Waiting for a key");
  await lab.goToLine(2);
  await app.page.keyboard.insertText("NOP\n");
  await expect(lab.status).toContainText("made changes since this run began");
  await expect(lab.currentLine).toHaveText("GETC");
  await lab.press("Restart without running", "Run");
  await lab.source.press("Control+z");
  await expect(lab.source).not.toContainText("NOP");
});

test("a reload keeps the source, and a link carries it only when asked", async ({ app, lab, page, context }) => {
  await app.press("LC-3");
  await lab.source.fill(program("HALT ; mine"));
  await lab.set("Edition", "2nd");
  await page.reload();
  await expect(lab.source).toContainText("; mine");
  const plain = await new Gridstep(await context.newPage()).visit(await app.link());
  await expect(new Lab(plain).region).toHaveCount(0);
  await page.getByLabel("Include the source").check();
  const friend = new Lab(await new Gridstep(await context.newPage()).visit(await app.link()));
  await expect(friend.source).toContainText("; mine");
  await friend.press("Settings");
  await expect(friend.app.dialog.getByRole("combobox", { name: "Edition" })).toHaveValue("2nd");
});

test("object files download, and open again", async ({ app, lab }) => {
  await lab.open(program('LEA R0, M | PUTS | HALT | M .STRINGZ "ok"'));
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
  await expect(lab.button("program.hex")).toBeVisible();
  await lab.press("Run");
  await expect(lab.console).toContainText("ok");
});

test("several files make one program, each in its tab", async ({ app, lab }) => {
  await app.open({
    "data.asm": ".ORIG x4000\n.FILL x2A\n.END",
    "main.asm": program("LDI R0, P | OUT | HALT | P .FILL x4000"),
  });
  await lab.press("Run");
  await expect(lab.console).toContainText("*");
  await expect(lab.currentLine).toHaveText("HALT");
  await lab.press("data.asm");
  await expect(lab.source).toContainText("x2A");
});

test("Enter accepts a suggestion only once it has been chosen", { tag: "@main" }, async ({ app, lab, page }) => {
  await lab.open(program(" | HALT | NUM1 .FILL x41"));
  await lab.goToLine(2);
  const suggestion = page.getByRole("option", { name: "NUM1" });
  // The editor ignores keys for a list that has only just opened, which would hide the fault.
  const typeAndRead = async (text) => {
    await page.keyboard.type(text);
    await expect(suggestion).toBeVisible();
    await page.waitForTimeout(200);
  };
  await typeAndRead("LD R0, NUM");
  await app.keys("Enter");
  await typeAndRead("LD R1, NUM");
  await app.keys("ArrowDown", "Enter");
  await expect(lab.source.locator(".cm-line")).toHaveText([".ORIG x3000", "LD R0, NUM", "LD R1, NUM1", "HALT", "NUM1 .FILL x41", ".END", ""]);
});

test("Fix offers each label that is equally near", async ({ lab }) => {
  await lab.open(program("BR SM_DOEN | SM_DOWN NOP | SM_DONE HALT"));
  await expect(lab.problems.getByRole("button", { name: "Fix" })).toHaveText([/SM_DO(WN|NE)/, /SM_DO(WN|NE)/]);
  await expect(lab.button("Fix: SM_DOWN (problem 1)")).toBeVisible();
  await lab.press("Fix: SM_DONE (problem 1)");
  await expect(lab.source).toContainText("BR SM_DONE");
});

test("find and replace, go to line and toggle comment", { tag: "@main" }, async ({ app, lab, page }) => {
  await lab.open(program("OLD ADD R1, R1, #-1 | BRp OLD | HALT"));
  await app.keys("Control+f");
  await page.keyboard.type("OLD");
  await lab.region.getByRole("textbox", { name: "Replace" }).pressSequentially("NEW");
  await lab.press("replace all");
  await app.keys("Escape", "Control+g", "Control+a", "3", "Enter", "Control+/");
  await app.menu("Edit", "Go to line");
  await app.keys("Control+a", "4", "Enter");
  await app.menu("Edit", "Toggle comment");
  await expect(lab.source).toBeFocused();
  await expect(lab.source.locator(".cm-line")).toHaveText([".ORIG x3000", "NEW ADD R1, R1, #-1", "; BRp NEW", "; HALT", ".END", ""]);
});

test("the starter opens where the work begins, and the outline leads to each routine", async ({ app, lab }) => {
  await app.press("Save Simba", "LC-3");
  await expect(lab.source.getByText(/^IS_INPUT_VALID/)).toBeInViewport();
  await app.menu("Outline", "DISPLAY_JUNGLE");
  await expect(lab.source).toBeFocused();
  await expect.poll(() => lab.caretLine()).toMatch(/^DISPLAY_JUNGLE/);
  await lab.press("Run");
  await app.keys("i");
  await expect(lab.status).toContainText("IS_INPUT_VALID is not written yet");
});

test("a file is renamed, and keeps its text and its breakpoints", async ({ app, lab, page }) => {
  await lab.open(program("NOP | HALT"));
  await lab.goToLine(3);
  await app.keys("F9");
  await app.menu("Edit", "Rename this file");
  await page.keyboard.type("Program4.asm\n");
  await page.reload();
  await expect(page).toHaveTitle(/^Program4\.asm/);
  await lab.press("Run");
  await expect(lab.status).toContainText("breakpoint on line 3");
  expect(await lab.downloaded("Program4.asm")).toBe(program("NOP | HALT"));
});
