import { classOf, zip } from "./class.js";
import { BUGGY, program, test } from "./lab.js";
import { REPORT, expect } from "./page.js";

for (const colorScheme of ["light", "dark"]) {
  for (const width of [1366, 360]) {
    test.describe(`${colorScheme}, ${width} px`, () => {
      test.use({ colorScheme, viewport: { width, height: 768 } });

      test("axe finds nothing in the playground or its dialogs", async ({ app }) => {
        await app.expectAccessible();
        await app.level("Wrong keys");
        await app.press("Step", "Step", "Share");
        await app.title.fill("Mine");
        await app.open({ "bad.txt": "0 0 0 0 0" });
        await expect(app.notice).toBeVisible();
        await app.expectAccessible();
        for (const opener of ["Levels", "Drafts", "Download", "Help", "Mark", "Mend it here"]) {
          await app.press(opener);
          await app.expectAccessible();
          await app.keys("Escape");
          await expect(app.button(opener)).toBeFocused();
        }
      });

      test("axe finds nothing in the Blocks tools, the projector view or the embedded view", async ({ app }) => {
        await app.press("Test my program");
        await app.dialog.getByRole("textbox").fill(REPORT.replace("\n.", "\nO"));
        await app.expectAccessible();
        await app.keys("Escape");
        await app.level("Round the block");
        await app.press("Hint");
        await app.expectAccessible();
        for (const view of ["?present", "?embed"]) await (await app.visit(view)).expectAccessible();
      });

      test("axe finds nothing in the LC-3 panel", async ({ app, lab }) => {
        await lab.open(program("ADD R0, R0, #99 | HALT"), "wrong.asm");
        await app.expectAccessible();
        await lab.open(BUGGY);
        await lab.press("Run", "Send the script");
        await expect(lab.status).toContainText("Halted");
        await lab.register("R0").click();
        for (const tab of ["Memory", "Call stack", "Breakpoints", "Settings"]) {
          await lab.press(tab);
          await app.expectAccessible();
        }
        await app.press("Present");
        await app.expectAccessible();
      });

      test("axe finds nothing in the check or the marks", async ({ app, lab }) => {
        await lab.open(BUGGY);
        await lab.press("Check", "Call");
        await app.expectAccessible();
        await app.open({ "class.zip": zip(classOf(10)) });
        await expect(app.dialog).toContainText("Marked 10");
        await app.expectAccessible();
        await app.press("fail");
        await app.expectAccessible();
      });
    });
  }
}

test("at 1366×768 the board, script, controls and whole report fit", async ({ app }) => {
  for (const part of [app.cell(7, 7), app.moves, app.button("Run"), app.output]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
  expect(await app.output.evaluate((output) => output.scrollHeight - output.clientHeight)).toBe(0);
});
