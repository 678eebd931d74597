import { classOf, zip } from "./class.js";
import { BUGGY, C_BUGGY, program, test } from "./code-screen.js";
import { REPORT, expect } from "./page.js";

/** The dark scheme changes nothing but colors, so only the rules about color are run again in it. */
async function expectAccessible(app, selector = "html") {
  await app.expectAccessible(selector);
  await app.expectNoViolations(selector, ["label-content-name-mismatch"]);
  await app.page.emulateMedia({ colorScheme: "dark" });
  await app.expectNoViolations(selector, ["color-contrast", "link-in-text-block"]);
  await app.page.emulateMedia({ colorScheme: "light" });
}

for (const width of [1366, 360]) {
  test.describe(`${width} px`, () => {
    test.use({ viewport: { width, height: 768 } });

    test("axe finds nothing in the playground or its dialogs", async ({ app }) => {
      await expectAccessible(app);
      await app.level("Wrong keys");
      await app.press("Step", "Step", "Share");
      await app.title.fill("Mine");
      await app.open({ "bad.txt": "0 0 0 0 0" });
      await expect(app.notice).toBeVisible();
      await expectAccessible(app);
      await app.press("Fix it here");
      await expect(app.dialog).toBeVisible();
      await expectAccessible(app);
      await app.keys("Escape");
      await app.press("Edit the board", "File");
      await expectAccessible(app);
      await app.keys("Escape");
      for (const [opener, ...item] of [["Levels"], ["File", "Drafts"], ["File", "Download"]]) {
        await app.press(opener, ...item);
        await expect(app.dialog).toBeVisible();
        await expectAccessible(app);
        await app.keys("Escape");
        await expect(app.button(opener)).toBeFocused();
      }
    });

    test("axe finds nothing in Help", async ({ app }) => {
      await app.press("Help");
      for (const page of ["Guide", "Keys", "C", "LC-3", "ASCII", "Messages"]) {
        await app.button(page, app.dialog).click();
        await expectAccessible(app, "dialog");
      }
      await app.keys("Escape");
      await expect(app.button("Help")).toBeFocused();
    });

    test("axe finds nothing in the Blocks tools, the projector view or the embedded view", async ({ app }) => {
      await app.press("Test my program");
      await app.dialog.getByRole("textbox").fill(REPORT.replace("\n.", "\nO"));
      await expectAccessible(app);
      await app.keys("Escape");
      await app.level("Round the block");
      await app.press("Hint");
      await expectAccessible(app);
      for (const view of ["?present", "?embed"]) await expectAccessible(await app.visit(view));
    });

    test("axe finds nothing in the LC-3 panel", async ({ app, lc3 }) => {
      await lc3.open(program("ADD R0, R0, #99 | BR DOEN | DOWN BR DOEN | DONE HALT"), "wrong.asm");
      await app.menu("Edit", "Find and replace");
      await expectAccessible(app);
      for (const opener of [["Examples"], ["Settings"], ["Edit", "Rename this file"]]) {
        await lc3.press(...opener);
        await expectAccessible(app, "dialog");
        await app.keys("Escape");
      }
      await lc3.open(BUGGY);
      await lc3.press("Run", "Send the moves");
      await expect(lc3.status).toContainText("should be");
      await expectAccessible(app);
      if (width === 360) await lc3.press("Source");
      await lc3.register("R0").click();
      await app.keys("F9");
      for (const tab of ["Memory", "Calls", "Breakpoints"]) {
        await lc3.tab(tab);
        await expectAccessible(app);
      }
      await app.menu("Teach", "Present");
      await expectAccessible(app);
    });

    test("axe finds nothing in the C panel", async ({ app, c }) => {
      await c.open(C_BUGGY, "blocks.c");
      await c.press("Check");
      await c.button(/^Open in the debugger/).first().click();
      await expectAccessible(app);
      await c.press("Run");
      await expect(c.status).toContainText("out-of-bounds");
      await c.tab("Variables");
      await expectAccessible(app);
    });

    test("axe finds nothing in the check or the marks", async ({ app, lc3 }) => {
      await lc3.open(BUGGY);
      await lc3.press("Check");
      await lc3.results.getByText("Call a subroutine by hand").click();
      await lc3.press("Call");
      await expectAccessible(app);
      await app.open({ "class.zip": zip(classOf(10)) });
      await expect(app.page.getByText("Marked 10")).toBeVisible();
      await expectAccessible(app);
      await app.button(/^fail/).first().click();
      await expectAccessible(app);
      await app.press("Export");
      await expectAccessible(app);
    });
  });
}
