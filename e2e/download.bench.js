import { gzipSync } from "node:zlib";
import { Lab } from "./lab.js";
import { report, under } from "./measure.js";
import { Gridstep, expect, test } from "./page.js";

test("download", async ({ page }) => {
  const bodies = [];
  page.on("response", (response) => bodies.push(response.body()));
  const gzipped = async () => (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body, { level: 9 }).length, 0) / 1000;

  const app = await new Gridstep(page).visit();
  report("First screen, ready after", await page.evaluate(() => performance.now()), "ms");
  const first = await gzipped();
  report("First screen, gzipped", first, "kB", under(350, first));

  const lab = new Lab(app);
  await app.press("LC-3");
  await expect(lab.source).toBeVisible();
  const withEditor = await gzipped();
  report("With the LC-3 panel and its editor", withEditor, "kB", under(500, withEditor));

  await lab.press("Check");
  await expect(lab.results).toBeVisible();
  await app.press("LC-3");
  for (const opener of ["Levels", "Test my program"]) {
    await app.press(opener);
    await expect(app.dialog).toBeVisible();
    await app.keys("Escape");
  }
  report("With every part", await gzipped(), "kB");
});
