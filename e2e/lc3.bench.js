import { execFileSync } from "node:child_process";
import { SOLUTION, test } from "./code-screen.js";
import { median, report, under, untilDrawn, watchLongTasks } from "./measure.js";
import { expect, read } from "./page.js";

test("LC-3, natively and in the page", async ({ lc3, page }) => {
  const output = execFileSync("cargo", ["bench", "--quiet", "-p", "gridstep-lc3", "--", "--json"], { encoding: "utf8" });
  const native = JSON.parse(output.slice(output.indexOf("{")));
  for (const { name, value, target, met } of native.targets) report(name, value, "", { text: target, met });

  let product = 1;
  let longest = 0;
  for (const { name, gridstep_per_second, ensemble_per_second } of native.programs) {
    await lc3.open(read(`crates/lc3/benches/programs/${name}.asm`), `${name}.asm`);
    const longestTask = await watchLongTasks(page);
    const speeds = [];
    for (let round = 0; round < 3; round++) {
      await lc3.press("Reset");
      await expect(lc3.status).toContainText("Ready");
      const speed = await lc3.region.evaluate(async (region) => {
        const frame = () => new Promise(requestAnimationFrame);
        const start = performance.now();
        region.querySelector(".primary").click();
        do await frame();
        while (!region.querySelector(".workspace > .status").textContent.includes("Halted"));
        return (Number(region.querySelector("[type=range]").max) / (performance.now() - start)) * 1000;
      });
      speeds.push(speed);
    }
    longest = Math.max(longest, await longestTask());
    product *= Math.max(...speeds) / ensemble_per_second;
    report(`${name}: lc3-ensemble, native`, ensemble_per_second / 1e6, "M/s");
    report(`${name}: Gridstep, native`, gridstep_per_second / 1e6, "M/s");
    report(`${name}: Gridstep, in the page`, Math.max(...speeds) / 1e6, "M/s");
  }
  const ratio = product ** (1 / native.programs.length);
  report("Page against native lc3-ensemble, geometric mean", ratio, "×", { text: "at least 11", met: ratio >= 11 });
  report("Longest task over 50 ms while running (0: none)", longest, "ms", under(50, longest));
});

test("a key redraws Simba's grid", async ({ lc3, page }) => {
  await lc3.open(SOLUTION);
  await lc3.press("Run");
  await expect(lc3.status).toContainText("Waiting for a key");
  const times = [];
  for (const key of "jl".repeat(30)) times.push(await untilDrawn(page, "keydown", () => page.keyboard.press(key)));
  report("From a key to the frame that shows it, median", median(times), "ms", under(33.4, median(times)));
});

test("a key in a 2,000-line source", async ({ app, lc3, page }) => {
  const filler = (_, index) => `MORE_${index} ADD R1, R1, #1 ; line ${index} of the filler\n`;
  const more = Array.from({ length: 2000 - SOLUTION.split("\n").length }, filler).join("");
  await lc3.open(SOLUTION.replace(/^\s*\.END/m, (end) => `\n${more}${end}`));
  await expect(lc3.status).toContainText("Ready");
  await lc3.source.focus();
  await app.keys("Control+g", "Control+a", ..."1500", "Enter", "End");
  const [typed, times] = [" and a comment that is typed key by key", []];
  for (const key of typed) times.push(await untilDrawn(page, "keydown", () => page.keyboard.press(key)));
  await expect(lc3.source).toContainText(typed);
  report("From a key in a 2,000-line source to the frame that shows it, median", median(times), "ms", under(33.4, median(times)));
});
