// Shared by the benchmarks. A missed target is printed, never a failure: speed depends on the machine.

export function report(name, value, unit, target) {
  const verdict = target ? ` (target ${target.text}: ${target.met ? "met" : "MISSED"})` : "";
  console.log(`${name.padEnd(66)} ${value.toFixed(1).padStart(8)} ${unit}${verdict}`);
}

export const under = (limit, value) => ({ text: `under ${limit}`, met: value < limit });

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Milliseconds from the first `event` that `act` causes until the next frame has been drawn. */
export async function untilDrawn(page, event, act) {
  await page.evaluate((event) => {
    window.drawn = new Promise((resolve) => {
      const measure = ({ timeStamp }) =>
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      addEventListener(event, measure, { once: true, capture: true });
    });
  }, event);
  await act();
  const milliseconds = await page.evaluate(() => window.drawn);
  await page.waitForTimeout(200);
  return milliseconds;
}

/** Starts noting tasks of over 50 ms, and gives a function that returns the longest so far. */
export async function watchLongTasks(page) {
  await page.evaluate(() => {
    window.longest = 0;
    new PerformanceObserver((list) => {
      window.longest = Math.max(window.longest, ...list.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask" });
  });
  return () => page.evaluate(() => window.longest);
}
