import { execFileSync } from "node:child_process";
import { C_SOLUTION, stopAtMark, test } from "./code-screen.js";
import { median, report, under, untilDrawn, watchLongTasks } from "./measure.js";
import { expect, read } from "./page.js";

/** Milliseconds from a click on a button until the code screen holds these words. */
const untilShown = (button, words) =>
  button.evaluate(async (button, words) => {
    const [screen, start] = [button.closest("section"), performance.now()];
    button.click();
    do await new Promise(requestAnimationFrame);
    while (!screen.textContent.includes(words));
    return performance.now() - start;
  }, words);

test("C, natively and in the page", async ({ c, page }) => {
  const output = execFileSync("cargo", ["bench", "--quiet", "-p", "gridstep-c", "--bench", "speed", "--", "--json"], { encoding: "utf8" });
  const native = JSON.parse(output.slice(output.indexOf("{")));
  for (const { name, value, target, met } of [...native.targets, ...native.others]) report(name, value, "", target && { text: target, met });

  let product = 1;
  let longest = 0;
  for (const { name, gridstep_seconds, valgrind_seconds } of native.programs) {
    await c.open(read(`crates/c/benches/programs/${name}.c`), `${name}.c`);
    const longestTask = await watchLongTasks(page);
    const times = [];
    for (let round = 0; round < 3; round++) {
      await c.press("Reset");
      await expect(c.status).toContainText("Ready");
      times.push(await untilShown(c.button("Run"), "has ended"));
    }
    longest = Math.max(longest, await longestTask());
    product *= (valgrind_seconds * 1000) / Math.min(...times);
    report(`${name}: cc -O0 under valgrind`, valgrind_seconds * 1000, "ms");
    report(`${name}: Gridstep, native`, gridstep_seconds * 1000, "ms");
    report(`${name}: Gridstep, in the page`, Math.min(...times), "ms");
  }
  const percent = 100 * product ** (1 / native.programs.length);
  report("Speed in the page against valgrind, geometric mean", percent, "%", { text: "at least 150", met: percent >= 150 });
  report("Longest task over 50 ms while running C (0: none)", longest, "ms", under(50, longest));
});

test("blocks.c: a key, Run and Check", async ({ c, page }) => {
  await c.open(C_SOLUTION, "blocks.c");
  const [keys, runs, checks] = [[], [], []];
  for (let round = 0; round < 9; round++) {
    // A check is kept until the source changes.
    await c.goToLine(1);
    keys.push(await untilDrawn(page, "keydown", () => page.keyboard.press(" ")));
    runs.push(await untilShown(c.button("Run"), "report is right"));
    checks.push(await untilShown(c.button("Check"), "Everything passes"));
    await c.press("Reset");
    await c.tab("Console");
  }
  report("From a key in blocks.c to the frame that shows it, median", median(keys), "ms");
  report("Run on the Blocks sample, median", median(runs), "ms", under(100, median(runs)));
  report("Check of blocks.c, median", median(checks), "ms", under(300, median(checks)));
});

test("the picture of 100,000 nodes", async ({ app, c, page }) => {
  await stopAtMark({ app, c }, "long.c");
  const steps = [];
  for (let round = 0; round < 9; round++) steps.push(await untilDrawn(page, "click", () => c.press("Step")));
  report("From Step to the frame that draws 100,000 nodes, median", median(steps), "ms", under(50, median(steps)));
});
