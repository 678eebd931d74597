// The parts that are downloaded after the first screen. Each is opened from there, and closed again.
import { CodeScreen } from "./code-screen.js";
import { Gridstep, expect } from "./page.js";

export const LAZY_PARTS = {
  "The LC-3 screen, with its editor": async (app) => {
    const lc3 = new CodeScreen(app);
    await app.press("LC-3");
    await expect(lc3.source).toBeVisible();
    await lc3.press("Check");
    await expect(lc3.results).toContainText("not written yet");
    await app.press("LC-3");
  },
  "The C screen, with its editor": async (app) => {
    const c = new CodeScreen(app, "C");
    await app.press("C");
    await expect(c.source).toBeVisible();
    await c.press("Check");
    await expect(c.results).toContainText("pass");
    await app.press("C");
  },
  "The dialogs, with Help and the readers of files": async (app) => {
    for (const opener of ["Help", "Levels", "Test my program"]) {
      await app.press(opener);
      await expect(app.dialog).toBeVisible();
      await app.keys("Escape");
    }
  },
  "Writing exercises, with both languages": async (app) => {
    await app.menu("Teach", "Set an exercise or course");
    await expect(app.page.getByRole("region", { name: "Try and share" })).toBeVisible();
    await expect(app.page.getByRole("textbox", { name: "Source" })).toBeVisible();
  },
  Marking: async (app) => {
    await app.menu("Teach", "Mark a class");
    await expect(app.page.getByText("Nothing leaves this browser")).toBeVisible();
    await app.press("Back to the board");
  },
};

const exercise = (language, more = "") => `gridstep = 1
title = "Greet in ${language}"
language = "${language}"
${more}
[[part]]
name = "greeting"
[[part.case]]
output = "Hi"
`;

/** The files of what a student may be sent a link to. */
export const COURSES = {
  "A C exercise": exercise("c"),
  "An exercise that is based on Blocks": exercise("c", 'based_on = "blocks"'),
  "An LC-3 exercise": exercise("lc3"),
  "An exercise that is based on Save Simba": exercise("lc3", 'based_on = "simba"'),
  "A course of levels": 'gridstep = 1\ntitle = "Levels"\n[[lesson]]\nlevel = "round-the-block"\n[[lesson]]\nlevel = "simba-sample"\n',
};

/** Its comment is in Chinese, as Windows saves that. */
export const GBK_PROGRAM = Buffer.concat(["; ", Buffer.from("bcc6cbe3c1bdb8f6cafdb5c4bacd", "hex"), "\r\n.ORIG x3000\r\nHALT\r\n.END\r\n"].map((piece) => Buffer.from(piece)));

/** Opens a file, and waits until its first lesson can be done. */
async function openCourse(app, text) {
  await app.open({ "course.toml": text });
  await expect(app.page.getByText(text.match(/title = "(.*)"/)[1], { exact: true }).and(app.page.locator("h2, b"))).toBeVisible();
}

/** The students' link to a file. It leaves nothing in the browser's storage. */
export async function linkTo(text, context) {
  const app = await new Gridstep(await context.newPage()).visit();
  await openCourse(app, text);
  const link = await app.link();
  await app.page.evaluate(() => localStorage.clear());
  await app.page.close();
  return link;
}

/** Follows a link to an exercise as far as its first verdict, or to a course as far as its first level. */
export async function follow(link, page) {
  const app = await new Gridstep(page).visit(link);
  const [brief, lessons] = [page.getByRole("region", { name: "Brief" }), app.button("Lessons")];
  await expect(brief.or(lessons).first()).toBeVisible();
  if (!(await brief.isVisible())) return app;
  await page.getByRole("button", { name: "Check", exact: true }).click();
  await expect(page.getByRole("region", { name: "Results of the check" })).toContainText("greeting");
  return app;
}

export async function openEveryPart(app) {
  for (const open of Object.values(LAZY_PARTS)) await open(app);
  // The writing screen would open a file to be edited.
  await app.press("C");
  await new CodeScreen(app).open(GBK_PROGRAM);
  for (const name of ["A C exercise", "An LC-3 exercise"]) await openCourse(app, COURSES[name]);
}
