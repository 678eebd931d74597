import { gzipSync } from "node:zlib";
import { report } from "./measure.js";
import { Gridstep, test } from "./page.js";
import { COURSES, LAZY_PARTS, follow, linkTo, openEveryPart } from "./parts.js";

/** Makes a function that gives the gzipped kilobytes that have come since it was last called. */
function watch(page) {
  const [bodies, seen] = [[], new Set()];
  page.on("response", (response) => {
    // A worker asks again for a script that the browser already has.
    if (!seen.has(response.url())) bodies.push(response.body());
    seen.add(response.url());
  });
  return async () => (await Promise.all(bodies.splice(0))).reduce((sum, body) => sum + gzipSync(body, { level: 9 }).length, 0) / 1000;
}

async function visit(page) {
  const fetched = watch(page);
  return { app: await new Gridstep(page).visit(), fetched };
}

test("the first screen", async ({ page }) => {
  const { fetched } = await visit(page);
  report("First screen, ready after", await page.evaluate(() => performance.now()), "ms");
  const size = await fetched();
  report("First screen, gzipped", size, "kB", { text: "at most 270", met: size <= 270 });
});

// Parts share code, so each is measured as the first that is opened.
for (const [name, open] of [...Object.entries(LAZY_PARTS), ["Every part", openEveryPart]]) {
  test(name, async ({ page }) => {
    const { app, fetched } = await visit(page);
    await fetched();
    await open(app);
    report(`${name}, gzipped, after the first screen`, await fetched(), "kB");
  });
}

test("C's own share", async ({ page }) => {
  const { app, fetched } = await visit(page);
  await LAZY_PARTS["The dialogs, with Help and the readers of files"](app);
  await page.evaluate(async () => void (await window.importEditor()));
  await fetched();
  await LAZY_PARTS["The C screen, with its editor"](app);
  const size = await fetched();
  report("The C part, without the editor and the dialogs", size, "kB", { text: "at most 700", met: size <= 700 });
});

for (const [name, most] of [["A C exercise", 1050], ["An LC-3 exercise", 700], ["A course of levels"]]) {
  test(name, async ({ page, context }) => {
    const link = await linkTo(COURSES[name], context);
    const firstScreen = await (await visit(await context.newPage())).fetched();
    const fetched = watch(page);
    await follow(link, page);
    const size = (await fetched()) - firstScreen;
    report(`${name} from its link, gzipped, after the first screen`, size, "kB", most && { text: `at most ${most}`, met: size <= most });
  });
}
