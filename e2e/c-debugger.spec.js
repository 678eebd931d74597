import { stopAtMark, test } from "./code-screen.js";
import { expect } from "./page.js";

const PROGRAM = `int fact(int n) {
    if (n < 2) return 1;
    return n * fact(n - 1);
}
int main(void) {
    char rows[2][4] = {"abc", "def"};
    int many[200] = {0};
    many[150] = 7;
    many[150] += fact(3);
    return rows[1][2];
}
`;

test("a character and a far item of an outer call are set, watched and traced", async ({ app, c }) => {
  await c.open(PROGRAM, "fact.c");
  await c.goToLine(2);
  await app.keys("F9");
  await c.tab("Breakpoints");
  const condition = c.region.getByLabel("Condition at");
  await condition.fill("m == 1");
  await expect(c.region.getByRole("list", { name: "Breakpoints and watches" })).toContainText("There is no variable m here");
  await condition.fill("(n == 1)");
  await c.press("Run");
  await c.tab("Calls");
  await expect(c.region.getByRole("list", { name: "Call stack" })).toContainText("fact(n=2) called from line 3");
  await c.press("Step", "Step out");
  await expect(c.status).toContainText("fact returned 1. Paused at line 3.");

  await c.tab("Variables");
  await c.press('rows[1] in main(): "def"', "rows[1][2] in main(): 'f'");
  await c.region.getByLabel("New value of rows[1][2] in main()").fill("'x'");
  await c.press("Set rows[1][2] in main()");
  await expect(c.button(/^rows\[1\] in main\(\): "dex"/)).toBeVisible();

  await c.press("72 more of many in main()", "many[150] in main(): 7", "Watch many[150] in main()", "Who wrote this? many[150] in main()");
  await expect(c.currentLine).toHaveText(/many\[150\] = 7;/);
  await c.press("Reset", "Run");
  await expect(c.status).toContainText("Line 8 changed many[150] in main() from 0 to 7.");
});

test("the console keeps to its end when the window is resized", async ({ c, page }) => {
  await c.open('#include <stdio.h>\nint main(void) { for (int i = 0; i < 200; i++) puts("line"); printf("\\033[1mlast"); }\n', "long.c");
  await c.press("Run");
  await expect(c.console.getByText("last")).toBeInViewport();
  await page.setViewportSize({ width: 1000, height: 500 });
  await expect(c.console.getByText("last")).toBeInViewport();
});

test("a list in Variables runs downwards, and unfolds a node at a time", async ({ app, c }) => {
  await stopAtMark({ app, c }, "list.c");
  await c.tab("Variables");
  const variables = c.region.getByRole("region", { name: "Variables" });
  await variables.getByText("*head->next", { exact: true }).click();
  await expect(c.button("head->next->value: 4")).toBeInViewport({ ratio: 1 });
  await expect(c.button(/^head: 0x\w+ \(on the heap\)/)).toBeInViewport({ ratio: 1 });
});
