// An exercise with files of the lecturer's, and one that is judged by its picture.
import { test } from "./code-screen.js";
import { expect, read } from "./page.js";

const exercise = (name) => read(`crates/assignments/tests/assignments/exercise/set/${name}.toml`);

test("a provided file can be read but not changed, and the exercise fixes the machine", async ({ app, lc3, page }) => {
  await app.open({ "driver.toml": exercise("driver") });
  await lc3.press("driver.asm (read-only)");
  await lc3.source.focus();
  await page.keyboard.type("oops");
  await expect(lc3.source).toContainText("JSRR R1");
  await expect(lc3.source).not.toContainText("oops");
  await lc3.press("main.asm");
  await lc3.source.focus();
  await page.keyboard.type("; mine\n");
  await expect(lc3.source).toContainText("; mine");
  await lc3.press("Settings");
  await expect(app.dialog).toContainText("This exercise runs from x3000 and without the use of device registers");
  await expect(app.dialog.getByLabel("Ignore privilege")).toBeHidden();
});

test("a wrong picture is shown beside the right one", async ({ app, lc3 }) => {
  const rows = Array.from({ length: 30 }, (_, row) => `x${(0xc408 + 128 * row).toString(16)} = { value = "x7C00", times = 20 }`);
  const wrong = exercise("box").replace("[solution]", "[starter]").replace("FILL 108", "FILL 109");
  await app.open({ "box.toml": `${wrong.split("results =")[0]}[[part.case]]\nset = { x3100 = 30 }\nexpect = { ${rows.join(", ")} }` });
  await lc3.press("Check");
  await expect(lc3.results).toContainText("the pixel in row 9, column 8");
  for (const name of ["Expected", "What it drew", "Wrong pixels"]) await expect(lc3.results.getByRole("img", { name })).toBeVisible();
  await app.expectAccessible();
});
