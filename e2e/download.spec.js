// A lesson fetches only the language that it needs. Parts share files, so a language is known by its words.
import { test as plain } from "@playwright/test";
import { CodeScreen } from "./code-screen.js";
import { Gridstep, expect, test } from "./page.js";
import { COURSES, follow, linkTo } from "./parts.js";

/** The code of one of the compiler's errors, and a label in the LC-3's operating system. */
const SIGNS = { C: "undefined-function", "LC-3": "FAREWELL" };

/** Makes a function that gives the languages that have come so far. */
function watch(page) {
  const bodies = [];
  page.on("response", (response) => response.url().endsWith(".wasm") && bodies.push(response.body()));
  return async () => {
    const all = Buffer.concat(await Promise.all(bodies));
    return Object.keys(SIGNS).filter((language) => all.includes(SIGNS[language]));
  };
}

for (const [name, languages] of [
  ["A C exercise", ["C"]],
  ["An LC-3 exercise", ["LC-3"]],
  ["An exercise that is based on Save Simba", ["LC-3"]],
  ["A course of levels", []],
]) {
  test(`${name} fetches ${languages[0] ?? "no language"}, and Share no more`, async ({ page, context }) => {
    const link = await linkTo(COURSES[name], context);
    const fetched = watch(page);
    const app = await follow(link, page);
    expect(await app.link()).toBe(link);
    expect(await fetched()).toEqual(languages);
  });
}

test("a course fetches each language with the first lesson in it", async ({ page, context }) => {
  const lessons = ["An LC-3 exercise", "A C exercise"].map((name) => `[[lesson]]\ntext = '''\n${COURSES[name]}'''\n`);
  const link = await linkTo(COURSES["A course of levels"] + lessons.join(""), context);
  const fetched = watch(page);
  const app = await follow(link, page);
  await app.press("Next");
  expect(await fetched()).toEqual([]);
  for (const [language, all] of [["LC-3", ["LC-3"]], ["C", ["C", "LC-3"]]]) {
    await app.press("Next");
    await expect(new CodeScreen(app, language).source).toBeVisible();
    expect(await fetched()).toEqual(all);
  }
});

plain("where an exercise's language fails to download, the page says so, and Try again brings it", async ({ page, context }) => {
  const link = await linkTo(COURSES["An LC-3 exercise"], context);
  const [app, files] = [new Gridstep(page), /_lc3_exercises\.wasm/];
  await page.route(files, (route) => route.abort());
  await page.goto(link);
  await expect(app.notice).toContainText("The Exercise tools could not be downloaded");
  await page.unroute(files);
  await app.press("Try again");
  await expect(page.getByRole("region", { name: "Brief" })).toContainText("Greet in lc3");
});
