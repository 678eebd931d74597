// A lesson fetches only the language that it needs. Parts share files, so each thing is known by its words.
import { test as plain } from "@playwright/test";
import { CodeScreen } from "./code-screen.js";
import { Gridstep, expect, test } from "./page.js";
import { COURSES, GBK_PROGRAM, follow, linkTo } from "./parts.js";

const SIGNS = {
  C: "undefined-function",
  "LC-3": "FAREWELL",
  assembler: "is neither text nor an LC-3 object file",
  Blocks: "This case is not one of Blocks",
  Simba: "should end the game",
  // The first characters in the table of GBK.
  encodings: Buffer.from("啊阿埃挨", "utf16le"),
};

/** Makes a function that gives those of them that have come so far. */
function watch(page) {
  const bodies = [];
  page.on("response", (response) => response.url().endsWith(".wasm") && bodies.push(response.body()));
  return async () => {
    const all = Buffer.concat(await Promise.all(bodies));
    return Object.keys(SIGNS).filter((name) => all.includes(SIGNS[name]));
  };
}

for (const [name, things] of [
  // A C program's strings are in its file's encoding.
  ["A C exercise", ["C", "encodings"]],
  ["An exercise that is based on Blocks", ["C", "Blocks", "encodings"]],
  ["An LC-3 exercise", ["LC-3", "assembler"]],
  ["An exercise that is based on Save Simba", ["LC-3", "assembler", "Simba"]],
  ["A course of levels", []],
]) {
  test(`${name} fetches only what it uses, and Share no more`, async ({ page, context }) => {
    const link = await linkTo(COURSES[name], context);
    const fetched = watch(page);
    const app = await follow(link, page);
    expect(await app.link()).toBe(link);
    expect(await fetched()).toEqual(things);
  });
}

test("a course fetches each language with the first lesson in it", async ({ page, context }) => {
  const lessons = ["An LC-3 exercise", "A C exercise"].map((name) => `[[lesson]]\ntext = '''\n${COURSES[name]}'''\n`);
  const link = await linkTo(COURSES["A course of levels"] + lessons.join(""), context);
  const fetched = watch(page);
  const app = await follow(link, page);
  await app.press("Next");
  expect(await fetched()).toEqual(["assembler"]);
  for (const [language, all] of [["LC-3", ["LC-3", "assembler"]], ["C", ["C", "LC-3", "assembler", "encodings"]]]) {
    await app.press("Next");
    await expect(new CodeScreen(app, language).source).toBeVisible();
    expect(await fetched()).toEqual(all);
  }
});

for (const part of ["teaching", "assembler", "lc3_exercises"]) {
  plain(`where an exercise's part ${part} fails to download, the page says so, and Try again brings it`, async ({ page, context }) => {
    const link = await linkTo(COURSES["An LC-3 exercise"], context);
    const [app, files] = [new Gridstep(page), new RegExp(`_${part}\\.wasm`)];
    await page.route(files, (route) => route.abort());
    await page.goto(link);
    await expect(app.notice).toContainText("The Exercise tools could not be downloaded");
    await page.unroute(files);
    await app.press("Try again");
    await expect(page.getByRole("region", { name: "Brief" })).toContainText("Greet in lc3");
  });
}

test("a draft in an older encoding is downloaded as it came, in a later visit too", async ({ app, page }) => {
  const screen = new CodeScreen(app);
  await screen.open(GBK_PROGRAM);
  await page.reload();
  await expect(screen.source).toContainText("计算两个数的和");
  await app.menu("File", "Download");
  expect((await app.download("program.asm")).bytes).toEqual(GBK_PROGRAM);
});
