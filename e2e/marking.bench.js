import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { MarkScreen, classOf, zip } from "./class.js";
import { SOLUTION, test } from "./lab.js";
import { median, report, under, watchLongTasks } from "./measure.js";
import { expect, memoryOf } from "./page.js";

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

for (const size of [300, 3000]) {
  test(`a class of ${size}`, async ({ app, page }, info) => {
    // From disk, since to hand the page a large buffer is a long task of Playwright's own.
    const path = info.outputPath("class.zip");
    writeFileSync(path, zip(classOf(size)));
    execFileSync("cargo", ["build", "--quiet", "--release", "-p", "gridstep-cli"]);
    const byCommand = await secondsOf(() => spawnSync("target/release/gridstep", ["check", path], { stdio: "ignore" }));

    const longestTask = await watchLongTasks(page);
    const inPage = await secondsOf(async () => {
      await page.getByLabel("Open file").setInputFiles(path);
      const isDone = () => document.querySelector(".mark-screen > [role=status]")?.textContent.includes("Marked");
      await page.waitForFunction(isDone, null, { polling: 50 });
    });
    const longest = await longestTask();
    const bytes = await memoryOf(page);
    await expect(new MarkScreen(app).status).toContainText(`Marked ${size.toLocaleString("en")} students: ${size * 0.6} passed everything.`);
    report(`${size} students with gridstep check`, byCommand, "s");
    report(`${size} students in the page`, inPage, "s");
    report("The page against the command", inPage / byCommand, "×", under(2, inPage / byCommand));
    report("Longest task over 50 ms while marking (0: none)", longest, "ms", under(50, longest));
    report("The page's own memory afterwards", bytes / 1e6, "MB");
  });
}

async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}
