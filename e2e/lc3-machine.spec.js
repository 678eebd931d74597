import { HALTING, SOLUTION, program, test } from "./code-screen.js";
import { expect, expectWhole, memoryOf } from "./page.js";

const COUNTING = program(
  "AND R1, R1, #0 | AGAIN JSR BUMP | ADD R2, R1, #-5 | BRn AGAIN | HALT | BUMP ADD R1, R1, #1 | ST R1, SEEN | RET | SEEN .BLKW 1",
);

test("break, step and go back, with the breakpoint following its line", { tag: "@main" }, async ({ app, lc3 }) => {
  await lc3.open(COUNTING);
  await lc3.goToLine(7);
  await app.keys("F9", "Control+Home");
  await app.page.keyboard.insertText("; a new first line\n");
  await lc3.press("Run");
  await expect(lc3.status).toContainText("breakpoint on line 8");
  await lc3.tab("Calls");
  await expect(lc3.region.getByRole("list", { name: "Call stack" })).toContainText("BUMP called from line 4");
  await lc3.press("Step");
  await expect(lc3.register("R1")).toHaveText("R1 x0001 1 changed");
  await lc3.press("Back");
  await expect(lc3.register("R1")).toContainText("x0000");
  await lc3.press("Step out");
  await expect(lc3.currentLine).toHaveText("ADD R2, R1, #-5");
  await lc3.tab("Breakpoints");
  await lc3.region.getByLabel("Condition at").fill("R1 == 3");
  await lc3.press("Run");
  await expect(lc3.register("R1")).toContainText("x0003");
  await lc3.press("Run");
  await expect(lc3.status).toContainText("Halted");
  await lc3.press("Run back");
  await expect(lc3.register("R1")).toContainText("x0003");
  await lc3.region.getByRole("slider").fill("1");
  await lc3.tab("Breakpoints");
  await lc3.press("Remove program.asm, line 8", "Step over");
  await expect(lc3.currentLine).toHaveText("ADD R2, R1, #-5");
});

test("memory is found by label, watched, edited and asked who wrote it", async ({ lc3 }) => {
  await lc3.open(COUNTING);
  const goTo = async (place) => {
    await lc3.tab("Memory");
    await lc3.region.getByLabel("Go to a label").fill(place);
  };
  await goTo("SEEN");
  const seen = lc3.region.getByRole("group", { name: "Memory" }).getByRole("button", { name: "x3008 SEEN" });
  await seen.click();
  await lc3.press("Watch SEEN", "Run");
  await expect(lc3.status).toContainText("Line 8 changed SEEN from x0000 to x0001");
  await lc3.tab("Breakpoints");
  await lc3.press("Stop watching SEEN", "Run");
  await goTo("SEEN");
  await expect(seen).toContainText("x0005");
  await seen.click();
  await lc3.press("Who wrote this? SEEN");
  await expect(lc3.currentLine).toHaveText("ST R1, SEEN");
  await expect(seen).toContainText("x0004");
  await lc3.register("R1").click();
  await lc3.region.getByLabel("New value of R1").fill("'A'");
  await lc3.press("Set R1", "Step");
  await expect(seen).toContainText("x0041 65 'A'");
  await goTo("xFFFF");
  await expect(lc3.region.getByRole("button", { name: /^xFFFF/ })).toBeInViewport();
});

for (const [code, line, source] of [
  ["executed-data", 3, 'LEA R0, M | PUTS | M .STRINGZ "hi"'],
  ["lost-return", 5, "JSR A | HALT | A JSR B | RET | B RET"],
  ["unset-value", 3, "ADD R4, R4, #1 | BRp E | NOT R4, R4 | E HALT"],
  ["overwrote-code", 3, "AND R0, R0, #0 | ST R0, E | E NOP | HALT"],
  ["access-violation", 3, "LD R0, K | STR R0, R0, #0 | HALT | K .FILL x69"],
  ["illegal-opcode", 4, "LD R0, K | ST R0, E | E .FILL 0 | HALT | K .FILL xD000"],
  ["privilege", 2, "RTI | HALT"],
  ["unknown-trap", 2, "TRAP x77 | HALT"],
]) {
  test(`${code} stops on its line and explains itself`, async ({ lc3 }) => {
    await lc3.open(program(source));
    await lc3.press("Run");
    // The only way to an illegal opcode is through data.
    if (code === "illegal-opcode") await lc3.press("Continue");
    await expect(lc3.status).toContainText(`Line ${line} (${code})`);
    await expect(lc3.currentLine).toHaveText(source.split(" | ")[line - 2]);
  });
}

test("a warning can be silenced, and privilege ignored", async ({ lc3 }) => {
  await lc3.open(program("ADD R4, R4, #1 | BRp E | E LDI R0, D | HALT | D .FILL xFE04"));
  await lc3.press("Run", "Don't stop for this again", "Ignore privilege", "Run");
  await expect(lc3.status).toContainText("Halted");
});

test("keys queue, and the console handles backspace, clearing and colour", async ({ app, lc3 }) => {
  await lc3.open(program('LEA R0, M | PUTS | GETC | OUT | GETC | OUT | HALT | M .STRINGZ "old\\e[2J\\e[H\\e[31mred\\e[0m\\tab"'));
  await lc3.console.press("Backspace");
  await expect(lc3.region).toContainText("1 queued");
  await lc3.press("Run");
  await expect(lc3.status).toContainText("Waiting for a key");
  await lc3.region.getByLabel("Type keys").fill("c");
  await app.expectText(lc3.console, `red\tac${HALTING}`);
  await expect(lc3.console.getByText("red")).toHaveCSS("color", "rgb(255, 138, 128)");
});

test("a slow run shows each line, and traps can be stepped into", async ({ app, lc3, page }) => {
  await page.clock.install();
  await lc3.open(program("LD R0, C | OUT | OUT | HALT | C .FILL x2A"));
  await lc3.set("Speed", "1 a second");
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await lc3.press("Run");
  await page.clock.runFor(2100);
  await app.expectText(lc3.console, "*");
  await page.clock.resume();
  await lc3.press("Reset");
  await lc3.set("Step into traps");
  await lc3.press("Step", "Step");
  await expect(lc3.region.getByRole("group", { name: "Registers" })).toContainText("supervisor");
  await expect(lc3.currentLine).toBeVisible();
});

test("Pause works in an endless printing loop, whose memory stays bounded", async ({ lc3, page }) => {
  await lc3.open(program("LD R0, C | AGAIN OUT | BR AGAIN | C .FILL x2A"));
  const printed = async () => Number((await lc3.region.locator(".console .hint").textContent()).replace(/\D/g, ""));
  await lc3.press("Run");
  // The machine may take as long as it needs, so long as the count keeps rising.
  test.setTimeout(0);
  for (let seen = 0; seen <= 20_000_000; seen = await printed()) {
    await expect.poll(printed).toBeGreaterThan(seen);
  }
  await expect(lc3.status).toContainText("Still running and printing");
  await lc3.press("Pause");
  await expect(lc3.status).toContainText("Paused");
  expect((await lc3.console.textContent()).length).toBeLessThan(100_000);
  expect(await memoryOf(page)).toBeLessThan(96 * 2 ** 20);
});

test("a control character is drawn, and explains itself", async ({ lc3 }) => {
  await lc3.open(program("LD R0, FIVE | OUT | HALT | FIVE .FILL #5"));
  await lc3.press("Run");
  await expect(lc3.console.getByText("x05")).toBeVisible();
  await expect(lc3.region).toContainText("To print the digit 5, add x30");
});

test("the stack shows each call's words, and memory follows a register", async ({ app, lc3 }) => {
  await lc3.open(program("LD R6, BASE | JSR F | HALT | F ADD R6, R6, #-2 | STR R7, R6, #1 | JSR F | BASE .FILL xFE00"));
  await lc3.tab("Stack");
  const stack = lc3.region.getByRole("list", { name: "Stack" });
  await expect(stack).toContainText("Nothing is on the stack");
  await lc3.press(...Array(7).fill("Step"));
  await expect(stack.getByRole("listitem")).toHaveText([
    /F called from line 7.*R6 xFDFC.*not written yet.*R6\+1 xFDFD x3006\s+saved R7 at line 6 changed/,
    /F called from line 3.*xFDFF x3002\s+saved R7/,
    "The main program",
  ]);
  await expect(app.page.getByRole("region", { name: "Display" })).toBeHidden();
  await stack.getByRole("button", { name: "xFDFF" }).click();
  await lc3.press("Who wrote this? xFDFF");
  await expect(lc3.currentLine).toHaveText("STR R7, R6, #1");
  await lc3.tab("Memory");
  await lc3.region.getByLabel("Go to a label").fill("R6+1");
  await expect(lc3.region.locator(".asked-for")).toContainText("xFDFF");
  await lc3.press("Step", "Step", "Step");
  await expect(lc3.region.locator(".asked-for")).toContainText("xFDFD");
  await expect(lc3.region.locator(".asked-for")).toBeInViewport();
});

test("the display comes when a program draws, takes keys and goes back in time", { tag: "@main" }, async ({ lc3 }) => {
  await lc3.open(program("LD R1, FIRST | LD R2, RED | DRAW STR R2, R1, #0 | GETC | ADD R1, R1, #1 | BR DRAW | FIRST .FILL xC000 | RED .FILL x7C00"));
  const display = lc3.region.getByRole("img", { name: "The display" });
  await expect(display).toBeHidden();
  await lc3.press("Run");
  await display.press("a");
  await expect(display).toHaveAccessibleName("The display, with 2 pixels lit");
  const pixels = () => display.evaluate((canvas) => [...canvas.getContext("2d").getImageData(1, 0, 2, 1).data]);
  await expect.poll(pixels).toEqual([255, 0, 0, 255, 0, 0, 0, 255]);
  await display.click({ position: { x: 1, y: 1 } });
  await lc3.press("Who wrote this? xC000");
  await expect(lc3.currentLine).toHaveText("DRAW STR R2, R1, #0");
  await expect(display).toHaveAccessibleName("The display, with 0 pixels lit");
  await lc3.press("Hide the display");
  await expect(display).toBeHidden();
});

test("beside a board the display has a tab, and a wide side panel hides no control", async ({ app, lc3 }) => {
  const drawing = "$&\nBR DRAW\nPIXEL .FILL xC000\nDRAW LD R0, PIXEL\nSTR R0, R0, #0";
  await lc3.open(SOLUTION.replace(/\.ORIG x\w+/, drawing));
  await lc3.press("Run");
  await lc3.tab("Display");
  await expect(lc3.region.getByRole("img", { name: "The display, with 1 pixel lit" })).toBeInViewport({ ratio: 1 });
  await expect(app.cell(7, 7)).toBeInViewport();
  await lc3.region.getByRole("separator", { name: "Width of the side panel" }).focus();
  for (let presses = 0; presses < 20; presses++) {
    await app.keys("ArrowLeft");
    await expectWhole(lc3.region.locator(".stepping"));
  }
});
