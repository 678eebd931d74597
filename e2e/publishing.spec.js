// What students are given holds no answers, and the lecturer's copy holds them all.
import { readFileSync, readdirSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { test as plain } from "@playwright/test";
import { unzipSync } from "fflate";
import { CodeScreen, test } from "./code-screen.js";
import { Gridstep, expect, read } from "./page.js";

const SUM = read("levels/exercises/sum.toml");
const COURSE = 'gridstep = 1\ntitle = "Week 1"\n[[lesson]]\nlevel = "round-the-block"\n';
const WITH_SUM = `${COURSE}[[lesson]]\nfile = "sum.toml"\n`;
const BADGE = "Lecturer's copy, with answers";

/** Text without its comments and spaces, so that an answer is found however it is laid out. */
const bare = (text) => text.replace(/(^|\s)(;|\/\/).*/g, "").replace(/\s/g, "").toLowerCase();

/** Each run of `length` lines of code. */
function runsOf(text, length) {
  const lines = text.split("\n").map(bare).filter(Boolean);
  return lines.slice(length - 1).map((_, index) => lines.slice(index, index + length).join(""));
}

/** The pieces of each file in `levels/` that students must not have, by the file's name. */
function answers() {
  const given = bare(read("levels/programs/06-jungle-starter.asm") + read("levels/programs/21-blocks-starter.c"));
  const piecesOf = (name, text) => {
    // A Save Simba program's subroutines lie between its main program and its jungle.
    if (name.endsWith(".asm")) return runsOf(text.match(/^(DISPLAY_JUNGLE|DISTANCE)\b.*?(\.END|$(?!\n))/ms)[0], 8);
    if (name.endsWith(".c")) return runsOf(text.slice(0, text.indexOf("void read_board")), 5).filter((run) => !given.includes(run));
    const sources = (field) => [...text.matchAll(new RegExp(`\\[${field}\\].*?'''(.*?)'''`, "gs"))].map((found) => found[1]);
    const starter = bare(sources("starter").join("\n"));
    const solution = sources("solution").flatMap((source) => runsOf(source, 6)).filter((run) => !starter.includes(run));
    return [...solution, ...text.split("[[part.case]]").filter((one) => one.includes("hidden = true")).map((one) => bare(one.split("\n\n")[0]))];
  };
  const inFolder = (folder) => readdirSync(`levels/${folder}`).map((name) => [name, piecesOf(name, read(`levels/${folder}/${name}`))]);
  return [...inFolder("solutions"), ...inFolder("exercises").filter(([name]) => !name.endsWith("-course.toml"))];
}

/** A file's text, and that of each file that it holds in a zip or in a `data:` address. */
function* textsIn(name, bytes) {
  if (name.endsWith(".zip")) {
    for (const [inner, contents] of Object.entries(unzipSync(bytes))) yield* textsIn(`${name}/${inner}`, contents);
    return;
  }
  const text = Buffer.from(bytes).toString("latin1");
  yield [name, bare(text)];
  for (const [, data, inner] of text.matchAll(/base64,([\w+/]+)#([\w./-]+)/g)) yield* textsIn(`${name}/${inner}`, Buffer.from(data, "base64"));
}

const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`).filter((path) => statSync(path).isFile());

/** Each answer that is in these files, with the first place that has it. */
function answersIn(paths) {
  const texts = paths.flatMap((path) => [...textsIn(path, readFileSync(path))]);
  const distinct = [...new Map(texts.map(([place, text]) => [text, place]))];
  return answers().flatMap(([name, pieces]) => {
    const found = distinct.find(([text]) => pieces.some((piece) => text.includes(piece)));
    return found ? [[name, found[1], pieces.find((piece) => found[0].includes(piece))]] : [];
  });
}

plain("nothing in dist holds an answer, though the same search finds them all in the lecturer's copy", () => {
  const namesIn = (paths) => answersIn(paths).map(([name]) => name);
  expect(namesIn(filesIn("dist-lecturer/solutions"))).toEqual(answers().map(([name]) => name));
  expect(namesIn(["dist-lecturer/gridstep-lecturer.html"])).toEqual(answers().map(([name]) => name));
  // The search reaches the starters in the WebAssembly, and Help, inside the archive and the single file.
  for (const path of ["dist/gridstep-site.zip", "dist/gridstep.html"]) {
    const texts = [...textsIn(path, readFileSync(path))].map(([, text]) => text);
    for (const words of ["JSR LOAD_JUNGLE", "the word at BaseR + n"]) expect(texts.some((text) => text.includes(bare(words))), words).toBe(true);
  }
  expect(answersIn(filesIn("dist"))).toEqual([]);
});

test("students have examples, and no word of solutions", async ({ app, page }) => {
  await app.press("LC-3", "Examples");
  for (const name of ["Save Simba: starter", "Simba takes a walk"]) await expect(app.button(name)).toBeVisible();
  await expect(app.dialog).not.toContainText(/solution|find the bug/);
  await expect(page.getByText(BADGE)).toBeHidden();
});

test("the lecturer's copy says what it is, and has the demonstrations", async ({ app, lc3, page }) => {
  await app.visit("lecturer/");
  await expect(page.getByText(BADGE)).toBeVisible();
  await app.press("LC-3", "Examples");
  await expect(app.button("Save Simba: worked solution")).toBeVisible();
  await app.expectAccessible();
  await app.press("Save Simba: find the bug");
  await lc3.press("Check");
  await expect(lc3.results).toContainText("Fix APPLY_MOVE next");
  const link = await app.link();
  if (process.env.GRIDSTEP_SITE_URL) expect(link).not.toContain("lecturer/");
  else await expect(page.getByText("This link opens the lecturer's copy.")).toBeVisible();
});

test("Share says when a level's link holds the moves that win it", async ({ app, page }) => {
  const warning = page.getByText("The link holds moves that win this level.");
  await app.level("Round the block");
  await app.link();
  await expect(warning).toBeHidden();
  await app.moves.fill("3 3 3 4 3 2 2");
  await expect(warning).toBeVisible();
});

/** Downloads the site from the open dialog, and gives its files by their paths from its folder. */
async function published(app) {
  const files = Object.entries(unzipSync((await app.download("Download the site")).bytes));
  return Object.fromEntries(files.map(([path, bytes]) => [path.replace(/^gridstep\//, ""), Buffer.from(bytes)]));
}

/** The names of the files in which a site differs from the archive in dist. */
function differences(site) {
  const archive = unzipSync(readFileSync("dist/gridstep-site.zip"));
  const names = new Set([...Object.keys(site), ...Object.keys(archive).map((path) => path.replace(/^gridstep\//, ""))]);
  return [...names].filter((name) => !site[name]?.equals(archive[`gridstep/${name}`] ?? Buffer.alloc(0))).sort();
}

test("Publish gives a site that opens the course, with only the demonstration that was ticked", async ({ app, page }) => {
  await app.visit("lecturer/");
  await app.open({ "week.toml": WITH_SUM, "sum.toml": SUM });
  await expect(app.title).toHaveValue("Round the block");
  await app.menu("Teach", "Publish");
  await app.dialog.getByLabel("Save Simba: find the bug").check();
  await app.expectAccessible();
  const site = await published(app);
  expect(differences(site)).toEqual(["course.toml", "index.html", "solutions/03-simba-bug.asm"]);
  expect(String(site["course.toml"])).not.toMatch(/SAVE_R0|hidden/);

  await page.route("**/published/**", (route) => {
    const name = route.request().url().split("/published/")[1] || "index.html";
    const types = { html: "text/html", js: "text/javascript", css: "text/css", wasm: "application/wasm" };
    return route.fulfill({ body: site[name], contentType: types[name.split(".").pop()] ?? "text/plain" });
  });
  await app.visit("published/");
  await expect(app.title).toHaveValue("Round the block");
  await expect(page.getByText(BADGE)).toBeHidden();
  await app.press("Next");
  expect(await app.link()).toMatch(/#course&lesson=2$/);
  await app.press("Examples");
  await expect(app.button("Save Simba: find the bug")).toBeVisible();
  await expect(app.button("Save Simba: worked solution")).toBeHidden();
});

for (const file of ["dist/gridstep.html", "dist-lecturer/gridstep-lecturer.html"]) {
  plain(`${file} publishes the students' site from a disk`, async ({ page }) => {
    const app = await new Gridstep(page).visit(pathToFileURL(file).href);
    await app.menu("Teach", "Publish");
    expect(differences(await published(app))).toEqual([]);
  });
}

for (const file of ["dist/index.html", "dist/gridstep.html", "dist-lecturer/gridstep-lecturer.html"]) {
  plain(`${file} shows the licences of the crates and npm packages that it bundles`, async ({ page }) => {
    const app = await new Gridstep(page).visit(file.endsWith("index.html") ? "./" : pathToFileURL(file).href);
    await app.press("Help", "Licences");
    for (const words of [/yew [\d.]+: MIT/, /@codemirror\/view [\d.]+: MIT/, "Marijn Haverbeke", "Copyright © WHATWG"]) await expect(app.dialog).toContainText(words);
    await expect(app.dialog).not.toContainText("playwright");
  });
}

plain("Publish gives no site that lacks a file", async ({ page }) => {
  const app = await new Gridstep(page).visit();
  await page.route("**/editor-*.js", (route) => route.abort());
  await app.menu("Teach", "Publish");
  await app.press("Download the site");
  await expect(app.dialog.getByRole("alert")).toContainText(/editor-.* could not be downloaded/);
  await page.unroute("**/editor-*.js");
  expect(differences(await published(app))).toEqual([]);
});

test("a site that holds the lecturer's own exercise does not start it, and Publish mends that", async ({ page }) => {
  await page.route("**/course.toml", (route) => route.fulfill({ body: WITH_SUM }));
  await page.route("**/sum.toml", (route) => route.fulfill({ body: SUM }));
  const app = await new Gridstep(page).visit();
  await expect(app.notice).toContainText("choose Teach, Publish");
  await app.menu("Teach", "Publish");
  const site = await published(app);
  expect(differences(site)).toEqual(["course.toml"]);
  expect(String(site["course.toml"])).toContain("Sum an array");
  expect(String(site["course.toml"])).not.toMatch(/SAVE_R0|hidden/);
});

/** Holds the site's course back until the function that it gives is called. */
async function holdCourse(page) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/course.toml", (route) => held.then(() => route.fulfill({ body: WITH_SUM.replace('file = "sum.toml"', 'level = "corner"') })));
  return release;
}

for (const [address, title] of [["./", /Round the block/], ["./#course&lesson=2", /corner/i]]) {
  test(`at ${address}, the page starts without a slow course, and opens it when it comes`, async ({ page }) => {
    const release = await holdCourse(page);
    const app = await new Gridstep(page).visit(address);
    release();
    await expect(app.title).toHaveValue(title);
    await expect(app.notice).toBeHidden();
  });
}

test("a slow course holds up no other exercise, and takes no work out of sight", async ({ page }) => {
  const release = await holdCourse(page);
  const app = await new Gridstep(page).visit();
  await app.open({ "sum.toml": SUM });
  const { region } = new CodeScreen(app);
  await expect(region).toContainText("adds up an array");
  release();
  await expect(app.button("Open the course")).toBeVisible();
  await expect(region).toContainText("adds up an array");
  await app.press("Open the course");
  await expect(app.title).toHaveValue("Round the block");
});

plain("a course file that fails to load is told of, and one that the site lacks is not", async ({ page }) => {
  const app = new Gridstep(page);
  for (const answer of [(route) => route.abort(), (route) => route.fulfill({ status: 503 })]) {
    await page.route("**/course.toml", answer);
    await app.visit();
    await expect(app.notice).toContainText("course.toml did not load");
  }
  await page.route("**/course.toml", (route) => route.fulfill({ status: 404 }));
  await app.visit();
  await app.press("Step");
  await expect(app.notice).toBeHidden();
});
