import { writeFileSync } from "node:fs";
import { classOf, zip } from "./class.js";
import { SOLUTION, test } from "./lab.js";
import { median, report, under, watchLongTasks } from "./measure.js";
import { expect } from "./page.js";

test("one check", async ({ lab }) => {
  await lab.open(SOLUTION);
  const times = [];
  for (let round = 0; round < 16; round++) {
    const time = await lab.button("Check").evaluate(async (button) => {
      const start = performance.now();
      button.click();
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(".check")?.textContent.includes("Everything passes"));
      return performance.now() - start;
    });
    times.push(time);
    // A check is kept until the source changes.
    await lab.tab("Console");
    await lab.goToLine(1);
    await lab.app.keys(";");
    await expect(lab.results).toBeHidden();
  }
  const [first, ...later] = times;
  report("The first check, with the checker's download", first, "ms");
  report("One check in the page, median", median(later), "ms", under(200, median(later)));
});

test("a class of 300", async ({ app, page }, info) => {
  // From disk, since to hand the page a large buffer is a long task of Playwright's own.
  const path = info.outputPath("class.zip");
  writeFileSync(path, zip(classOf(300)));
  const longestTask = await watchLongTasks(page);
  const start = performance.now();
  await page.getByLabel("Open file").setInputFiles(path);
  await page.waitForFunction(() => document.querySelector("dialog [role=status]")?.textContent.includes("Marked"), null, { polling: 100 });
  const [seconds, longest] = [(performance.now() - start) / 1000, await longestTask()];
  await expect(app.dialog.getByRole("status")).toContainText("Marked 300 submissions: 180 passed everything.");
  report("300 submissions in the page", seconds, "s", under(60, seconds));
  report("Longest task over 50 ms while marking (0: none)", longest, "ms");
});
