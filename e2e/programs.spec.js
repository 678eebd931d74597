// Programs that have no level, and files that wait for their language to be downloaded.
import { test as plain } from "@playwright/test";
import { C_SOLUTION, CodeScreen, program, test } from "./code-screen.js";
import { Gridstep, expect, read } from "./page.js";

const HELLO = '#include <stdio.h>\nint main(void) { puts("hello"); }\n';
const LC3_PART = /lc3.*\.wasm/;

async function replaceSource(lc3, text) {
  await lc3.source.focus();
  await lc3.app.keys("Control+a");
  await lc3.app.page.keyboard.insertText(text);
}

test("a new C program runs with no board and no Check, and is kept and shared under its file's name", { tag: "@main" }, async ({ app, c, page, context }) => {
  await app.menu("File", "New C program");
  await replaceSource(c, HELLO);
  await c.press("Run");
  await app.expectText(c.console, "hello\n");
  await expect(page).toHaveTitle("main.c · Gridstep");
  await expect(page.getByRole("grid").or(c.button("Check")).or(page.getByRole("tab", { name: "Check" }))).toHaveCount(0);

  const friend = new CodeScreen(await new Gridstep(await context.newPage()).visit(await app.link()), "C");
  await expect(friend.source).toContainText("hello");
  await page.bringToFront();
  await app.level("Stuck in a corner");
  await expect(app.notice).toContainText("main.c");
  await app.menu("File", "Drafts");
  await app.expectAccessible();
  // The driver for Firefox types by changing the page itself, which leaves an empty line more.
  await app.button(/^main\.c [23] lines/, app.dialog).click();
  await expect(c.source).toContainText("hello");
});

test("a program gets the board and Check when blocks.c is pasted over it, and loses them again", async ({ app, c, page }) => {
  await app.menu("File", "New C program");
  await replaceSource(c, C_SOLUTION);
  await app.expectCell(2, 5, "man");
  await c.press("Check");
  await expect(c.results).toContainText("Everything passes");
  await replaceSource(c, HELLO);
  await expect(page.getByRole("grid").or(c.button("Check")).or(c.results)).toHaveCount(0);
});

test("a subroutine of a new LC-3 program is called by hand", async ({ app, lc3 }) => {
  await app.menu("File", "New LC-3 program");
  await replaceSource(lc3, program("JSR TWICE | HALT | TWICE ADD R1, R0, R0 | RET"));
  await lc3.tab("Calls");
  await lc3.region.getByText("Call a subroutine by hand").click();
  await lc3.region.getByLabel("R0").fill("21");
  await lc3.press("Call");
  await expect(lc3.region).toContainText("It returns with R1 = 42");
});

for (const [what, files, shown] of [
  ["files wait for a slow language, and open in order", [{ "main.asm": program("HALT") }, { "data.asm": ".ORIG x7000\n.FILL #7\n.END\n" }], ["main.asm", "data.asm"]],
  ["an exercise waits for a slow download", [{ "sum.toml": read("levels/exercises/sum.toml") }], ["sum.asm"]],
]) {
  test(what, async ({ app, lc3, page }) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route(/_(lc3|teaching)\.wasm/, (route) => held.then(() => route.continue()));
    for (const file of files) await app.open(file);
    await expect(page.getByText("Loading…")).toBeVisible();
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
    release();
    await expect(lc3.region.getByRole("group", { name: "Files of the program" }).getByRole("button")).toHaveText(shown);
  });
}

for (const [button, file] of [["Try again", "main.asm"], ["LC-3", "simba-starter.asm"]]) {
  plain(`after a failed download of a file's language, ${button} opens ${file}`, async ({ page }) => {
    const app = await new Gridstep(page).visit();
    await page.route(LC3_PART, (route) => route.abort());
    await app.open({ "main.asm": program("HALT") });
    await expect(app.notice).toContainText("The LC-3 tools could not be downloaded");
    await page.unroute(LC3_PART);
    await app.press(button);
    await expect(page.getByRole("group", { name: "Files of the program" }).getByRole("button")).toHaveText([file]);
    await expect(app.notice).toBeHidden();
  });
}

plain("a draft can be downloaded while its language cannot, and Try again opens it", async ({ page }) => {
  const app = await new Gridstep(page).visit();
  const lc3 = new CodeScreen(app);
  await lc3.open(program("HALT ; mine"));
  await page.route(LC3_PART, (route) => route.abort());
  await page.reload();
  await expect(app.notice).toContainText("could not be downloaded");
  expect(await lc3.downloaded()).toContain("; mine");
  await page.reload();
  await expect(app.notice).toContainText("could not be downloaded");
  await page.unroute(LC3_PART);
  await app.press("Try again");
  await expect(lc3.source).toContainText("; mine");
});
