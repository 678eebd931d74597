import { expect, test } from "./page.js";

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
        for (const opener of ["Levels", "Drafts", "Download", "Mend it here"]) {
          await app.press(opener);
          await app.expectAccessible();
          await app.keys("Escape");
          await expect(app.button(opener)).toBeFocused();
        }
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
