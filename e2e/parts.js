// The parts that are downloaded after the first screen. Each is opened from there, and closed again.
import { CodeScreen } from "./code-screen.js";
import { expect } from "./page.js";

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
  "Exercises and courses, with both languages": async (app) => {
    await app.menu("Teach", "Set an exercise or course");
    await expect(app.button("Fill in the answers")).toBeVisible();
  },
  Marking: async (app) => {
    await app.menu("Teach", "Mark a class");
    await expect(app.page.getByText("Nothing leaves this browser")).toBeVisible();
    await app.press("Back to the board");
  },
};
