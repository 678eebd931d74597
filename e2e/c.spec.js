import { C_BUGGY, C_SOLUTION, CodeScreen, test } from "./code-screen.js";
import { Gridstep, REPORT, expect } from "./page.js";

test("a student opens blocks.c, runs it, and sees the report and the board", { tag: "@main" }, async ({ app, c }) => {
  await c.open(C_SOLUTION, "blocks.c");
  await c.press("Run");
  await app.expectText(c.console, REPORT);
  await expect(c.status).toContainText("its report is right");
  await app.expectCell(0, 6, "man");
  await c.press("Check");
  await expect(c.results).toContainText("Everything passes");
  await c.press("Reset");
  await app.expectCell(2, 5, "man");
});

test("Check shows the line that left the board, and the debugger stops on it", async ({ c }) => {
  await c.open(C_BUGGY, "blocks.c");
  await c.press("Check");
  await expect(c.results).toContainText("board[row][col + 1]");
  await c.button(/^Open in the debugger/).first().click();
  await c.press("Run");
  await expect(c.status).toContainText("out-of-bounds");
  await expect(c.currentLine).toContainText("board[row][col + 1]");
  await c.tab("Variables");
  await expect(c.button("col: 7, changed")).toBeVisible();
});

test("the starter is typed in, with completion and a fix, and is kept in a draft and a link", async ({ app, c, page, context }) => {
  await app.press("C");
  await expect(c.source).toContainText("TODO 1");
  await c.source.focus();
  await app.keys("Home", "Enter", "ArrowUp");
  await page.keyboard.type("invalid_pu");
  await expect(page.getByRole("option", { name: "invalid_pushes" })).toBeVisible();
  await page.keyboard.type("shes++");
  await c.problems.getByRole("button", { name: "Fix" }).click();
  await expect(c.source).toContainText("invalid_pushes++;");
  await page.reload();
  await c.press("Run");
  await expect(c.console).toContainText("Invalid pushes: 11");

  await app.press("Share");
  await page.getByLabel("Include the source").check();
  const friend = new CodeScreen(await new Gridstep(await context.newPage()).visit(await app.link()), "C");
  await friend.press("Run");
  await expect(friend.console).toContainText("Invalid pushes: 11");
});

test("a program with no board reads lines from the console", async ({ app, c, page }) => {
  await c.open('#include <stdio.h>\nint main(void) { char s[20]; while (fgets(s, 20, stdin)) printf("<%s", s); puts("end"); }\n', "echo.c");
  await expect(page.getByRole("grid")).toHaveCount(0);
  await c.press("Run");
  await page.keyboard.type("one two\n");
  await app.keys("Control+d");
  await app.expectText(c.console, "one two\n<one two\nend\n");
});

test("the deepest and the largest sources are refused, and the page lives on", async ({ c }) => {
  const doubling = Array.from({ length: 40 }, (_, n) => `#define M${n + 1} M${n} + M${n}\n`).join("");
  const sources = [
    `int main(void) { return ${"(".repeat(100_000)}1${")".repeat(100_000)}; }`,
    `int main(void) { int a = 1; return ${"a + ".repeat(100_000)}1; }`,
    `int main(void) { ${"if (1) ".repeat(50_000)} return 0; }`,
    `#define M0 1\n${doubling}int main(void) { return M40; }`,
  ];
  for (const [index, source] of sources.entries()) {
    await c.open(source, `large${index}.c`);
    await expect(c.status).toContainText("error");
  }
  await c.open("int f(int n) { return f(n + 1) + 1; }\nint main(void) { return f(0); }\n", "deep.c");
  await c.press("Run");
  await expect(c.status).toContainText("stack-overflow");
});

test("a program gets arguments and a data file, and the file that it writes is read and downloaded", async ({ app, c }) => {
  const source = `#include <stdio.h>
int main(int argc, char **argv) {
    FILE *in = fopen(argv[1], "r"), *out = fopen(argv[argc - 1], "w");
    for (int n; fscanf(in, "%d", &n) == 1;) fprintf(out, "%d\\n", 2 * n);
    fclose(out);
}
`.replaceAll("\n", "\r\n");
  await c.open(source, "twice.c");
  await c.tab("Data");
  await c.region.getByLabel("Data files to add").setInputFiles({ name: "in.txt", mimeType: "text/plain", buffer: Buffer.from("4 21") });
  await expect(c.button("Remove in.txt")).toBeVisible();
  const field = c.region.getByRole("textbox", { name: "Arguments" });
  await field.pressSequentially('in.txt "my result.txt"');
  await expect(field).toHaveValue('in.txt "my result.txt"');
  await c.press("Run");
  await c.tab("Data");
  const written = c.region.getByRole("region", { name: "Files written" });
  await written.getByText("my result.txt ·").click();
  await expect(written.locator("pre")).toHaveText("8\n42\n");
  await app.expectNoViolations(".data");
  expect((await app.download("Download my result.txt", written)).bytes.toString()).toBe("8\n42\n");
  expect(await c.downloaded("twice.c")).toBe(source);
});

test("a long output can be scrolled to its start, and downloaded", async ({ app, c }) => {
  const output = Array.from({ length: 20_000 }, (_, index) => `line ${index}\n`).join("");
  await c.open('#include <stdio.h>\nint main(void) { for (int i = 0; i < 20000; i++) printf("line %d\\n", i); }\n', "long.c");
  await c.press("Run");
  await expect(c.status).toContainText("has ended");
  expect(String((await app.download("Download the output", c.region)).bytes)).toBe(output);
  await c.press("Show earlier output");
  await app.expectText(c.console, output);
});
