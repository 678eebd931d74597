import { median, report, under, untilDrawn } from "./measure.js";
import { expect, test } from "./page.js";

for (const [game, there, back] of [["Blocks", "1", "3"], ["Save Simba", "j", "l"]]) {
  for (const [layout, script] of [
    ["20 a line", `${`${there} ${back} `.repeat(10)}\n`.repeat(5000)],
    ["on one line", `${there}${back}`.repeat(50_000)],
    ["one a line", `${there}\n${back}\n`.repeat(50_000)],
  ]) {
    test(`100,000 moves of ${game}, ${layout}`, async ({ app, page }) => {
      await app.press(game);
      await app.menu("File", "Download");
      const level = JSON.parse((await app.download(/gridstep\.json/)).bytes);
      await app.open({ "long.json": JSON.stringify({ ...level, moves: script }) });
      await expect(page.locator(".timeline")).toContainText("100,000");
      await app.choose("Speed", "Full speed");
      const [run, timeline] = [await page.locator(".transport .primary").elementHandle(), await page.locator(".timeline input").elementHandle()];
      const times = { "run to the end": [], scrub: [], keystroke: [] };
      for (let round = 1; round <= 7; round++) {
        times["run to the end"].push(await untilDrawn(page, "click", () => run.click()));
        times.scrub.push(await untilDrawn(page, "input", () => timeline.fill(String(round * 12_345))));
      }
      await page.locator("#moves").click();
      for (let round = 0; round < 7; round++) {
        times.keystroke.push(await untilDrawn(page, "keydown", () => page.keyboard.press(there)));
      }
      for (const [name, values] of Object.entries(times)) {
        report(`${game}, 100,000 moves ${layout}: ${name}`, median(values), "ms", under(100, median(values)));
      }
    });
  }
}
