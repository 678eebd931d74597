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

test("errors appear as one types, and a fix mends the text", { tag: "@main" }, async ({ lab, page }) => {
  await lab.open(program("; café 😀 | LOOP ADD R1, R1, #-1 |  | HALT"));
  await lab.goToLine(4);
  await page.keyboard.type("BRp LOPO");
  await expect(lab.problems).toContainText(/Line 4.*LOPO/);
  await expect(lab.region.locator(".cm-lintRange-error")).toHaveText("LOPO");
  await lab.press("Fix");
  await expect(lab.source).toContainText("BRp LOOP");
  await expect(lab.problems.getByRole("listitem")).toHaveCount(0);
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
  await expect(lab.status).toContainText("out of date");
  await expect(lab.currentLine).toHaveText("GETC");
  await lab.press("Load the changes", "Run");
  await lab.source.press("Control+z");
  await expect(lab.source).not.toContainText("NOP");
});

test("a reload keeps the source, and a link carries it only when asked", async ({ app, lab, page, context }) => {
  await app.press("LC-3");
  await lab.source.fill(program("HALT ; mine"));
  await app.choose("Edition", "2nd");
  await page.reload();
  await expect(lab.source).toContainText("; mine");
  const plain = await new Gridstep(await context.newPage()).visit(await app.link());
  await expect(new Lab(plain).region).toHaveCount(0);
  await page.getByLabel("Include the LC-3 source").check();
  const friend = new Lab(await new Gridstep(await context.newPage()).visit(await app.link()));
  await expect(friend.source).toContainText("; mine");
  await expect(friend.region.getByRole("combobox", { name: "Edition" })).toHaveValue("2nd");
});

test("object files download, and open again", async ({ app, lab }) => {
  await lab.open(program('LEA R0, M | PUTS | HALT | M .STRINGZ "ok"'));
  const save = async (name) => {
    await app.press("Download");
    return (await app.download(name)).bytes;
  };
  expect((await save("program.sym")).toString()).toMatch(/M\s+3003/);
  expect((await save("program.lst")).toString()).toMatch(/F022.*PUTS/);
  const object = await save("program.obj");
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
