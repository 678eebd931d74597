import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { MarkScreen, classOf, zip } from "./class.js";
import { SOLUTION, test } from "./code-screen.js";
import { median, report, under, watchLongTasks } from "./measure.js";
import { Gridstep, expect, memoryOf } from "./page.js";

test("one check", async ({ lc3 }) => {
  await lc3.open(SOLUTION);
  const times = [];
  for (let round = 0; round < 16; round++) {
    const time = await lc3.button("Check").evaluate(async (button) => {
      const start = performance.now();
      button.click();
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(".check")?.textContent.includes("Everything passes"));
      return performance.now() - start;
    });
    times.push(time);
    // A check is kept until the source changes.
    await lc3.tab("Console");
    await lc3.goToLine(1);
    await lc3.app.keys(";");
    await expect(lc3.results).toBeHidden();
  }
  const [first, ...later] = times;
  report("The first check, with the checker's download", first, "ms");
  report("One check in the page, median", median(later), "ms", under(200, median(later)));
});

// The host's other work slows a round by up to 1.8 times, so each side is given its best, in turns.
for (const [size, rounds] of [[300, 5], [3000, 1]]) {
  test(`a class of ${size}`, async ({ browser, baseURL, viewport }, info) => {
    // From disk, since to hand the page a large buffer is a long task of Playwright's own.
    const path = info.outputPath("class.zip");
    writeFileSync(path, zip(classOf(size)));
    execFileSync("cargo", ["build", "--quiet", "--release", "-p", "gridstep-cli"]);
    const [byCommand, inPage, longest, bytes] = [[], [], [], []];
    for (let round = 0; round < rounds; round++) {
      byCommand.push(await secondsOf(() => spawnSync("target/release/gridstep", ["check", path], { stdio: "ignore" })));
      // A new context has nothing cached or compiled.
      const page = await browser.newPage({ baseURL, viewport });
      const app = await new Gridstep(page).visit();
      const longestTask = await watchLongTasks(page);
      inPage.push(await secondsOf(async () => {
        await page.getByLabel("Open file").setInputFiles(path);
        const isDone = () => document.querySelector(".mark-screen > [role=status]")?.textContent.includes("Marked");
        await page.waitForFunction(isDone, null, { polling: 50 });
      }));
      longest.push(await longestTask());
      bytes.push(await memoryOf(page));
      await expect(new MarkScreen(app).status).toContainText(`Marked ${size.toLocaleString("en")} students: ${size * 0.6} passed everything.`);
      await page.close();
    }
    const ratio = Math.min(...inPage) / Math.min(...byCommand);
    report(`${size} students with gridstep check, best of ${rounds}`, Math.min(...byCommand), "s");
    report(`${size} students in the page, best of ${rounds}`, Math.min(...inPage), "s");
    report("The page against the command", ratio, "×", under(2, ratio));
    report(`Longest task over 50 ms (0: none), median of ${longest.join(", ")}`, median(longest), "ms", under(50, median(longest)));
    report("The page's own memory afterwards", Math.max(...bytes) / 1e6, "MB");
  });
}

async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}
