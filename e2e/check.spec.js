import { BUGGY, SOLUTION, STARTER, program, test } from "./lab.js";
import { expect } from "./page.js";

const routine = (lab, name) => lab.results.getByRole("group").filter({ has: lab.app.page.locator("summary", { hasText: name }) });

test("check, open the failure in the debugger, fix it, and pass", { tag: "@main" }, async ({ app, lab, page }) => {
  await lab.open(BUGGY);
  await lab.press("Check");
  await expect(lab.results.getByRole("status")).toHaveText("6 of 8 pass. Fix APPLY_MOVE next.");
  await expect(routine(lab, "SAFE_MOVE ").first()).toContainText(/passes all [\d,]+ cases/);
  const failure = routine(lab, "APPLY_MOVE");
  await expect(failure).toContainText("the wall above row 0, column 0 should be closed");
  await expect(failure.getByRole("figure", { name: "Before" }).getByRole("img")).toHaveAccessibleName(/^row 0, column 0: Simba;/);
  await expect(failure.getByRole("figure", { name: "Expected" }).getByRole("img")).toHaveAccessibleName(/row 1, column 0: Simba, open up/);
  await expect(failure.getByRole("figure", { name: "What happened" }).getByRole("img")).toHaveAccessibleName(/marked as wrong/);

  await lab.press("Open in the debugger: APPLY_MOVE");
  await expect(lab.currentLine).toContainText("ST R0, AM_R0");
  await expect(lab.register("R0")).toContainText("'k'");
  await app.expectCell(0, 0, "Simba");
  await lab.press("Run");
  await expect(lab.status).toContainText("The subroutine has returned");
  await app.expectCell(1, 0, "Simba");

  const goToSign = async () => {
    await lab.goToLine(1 + BUGGY.split("\n").findIndex((text) => text.startsWith("AM_DOWN")));
    await app.keys("End", "ArrowLeft", "ArrowLeft");
  };
  await goToSign();
  await app.keys("Backspace");
  await lab.press("Run");
  await app.expectCell(1, 0, "Simba, open up");
  await lab.press("Check");
  await expect(lab.results.getByRole("status")).toHaveText("Everything passes.");

  // The check follows the source, and Reset leaves the case for the board.
  await goToSign();
  await page.keyboard.type("-");
  await expect(lab.results.getByRole("status")).toContainText("Fix APPLY_MOVE");
  await lab.press("Reset");
  await app.expectCell(2, 1, "Simba");
});

test("stubs are not written yet, and a program of another kind is told so", async ({ lab }) => {
  await lab.open(STARTER);
  await lab.press("Check");
  await expect(routine(lab, "IS_SIMBA_HOME")).toContainText("not written yet");
  await lab.press("Go to IS_SIMBA_HOME");
  await expect.poll(() => lab.caretLine()).toMatch(/^IS_SIMBA_HOME/);
  await lab.app.choose("Assignment", "The jungle");
  await expect(lab.results.locator("summary b")).toHaveText(["GRID_ADDRESS", "DISPLAY_JUNGLE", "LOAD_JUNGLE", "game"]);
  await lab.open(program("HALT"), "other.asm");
  await lab.press("Check");
  await expect(lab.results.getByRole("status")).toContainText("no GRID label");
});

test("a subroutine is called by hand, on the board", async ({ app, lab }) => {
  await lab.open(SOLUTION);
  await lab.press("Check");
  await lab.results.getByText("Call a subroutine by hand").click();
  await lab.results.getByLabel("R1 row").fill("2");
  await lab.results.getByLabel("R2 column").fill("five");
  await lab.press("Call");
  await expect(lab.results).toContainText("For R2, write a number");
  await lab.results.getByLabel("R2 column").fill("5");
  await lab.press("Call");
  await expect(lab.results).toContainText(/R0 = x4109.*That is right/);
  await app.choose("Subroutine", "APPLY_MOVE");
  await lab.results.getByLabel("R0 key").fill("k");
  await lab.press("Call");
  await expect(lab.results.getByRole("figure", { name: "After" }).getByRole("img")).toHaveAccessibleName(/row 3, column 1: Simba/);
  await app.choose("Subroutine", "Another label");
  await lab.results.getByRole("textbox", { name: "Label" }).fill("NOWHERE");
  await lab.press("Call");
  await expect(lab.results).toContainText("The program has no label NOWHERE");
});
