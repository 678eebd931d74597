import { BUGGY, SOLUTION, STARTER, program, test } from "./code-screen.js";
import { expect } from "./page.js";

const routine = (lc3, name) => lc3.results.getByRole("group").filter({ has: lc3.app.page.locator("summary", { hasText: name }) });

test("check, open the failure in the debugger, fix it, and pass", { tag: "@main" }, async ({ app, lc3, page }) => {
  await lc3.open(BUGGY);
  await lc3.press("Check");
  await expect(lc3.results.getByRole("status")).toHaveText("6 of 8 pass. Fix APPLY_MOVE next.");
  await expect(routine(lc3, "SAFE_MOVE ").first()).toContainText(/passes all [\d,]+ cases/);
  const failure = routine(lc3, "APPLY_MOVE");
  await expect(failure).toContainText("the wall above row 0, column 0 should be closed");
  await expect(failure.getByRole("figure", { name: "Before" }).getByRole("img")).toHaveAccessibleName(/^row 0, column 0: Simba;/);
  await expect(failure.getByRole("figure", { name: "Expected" }).getByRole("img")).toHaveAccessibleName(/row 1, column 0: Simba, open up/);
  await expect(failure.getByRole("figure", { name: "What happened" }).getByRole("img")).toHaveAccessibleName(/marked as wrong/);

  await lc3.press("Open in the debugger: APPLY_MOVE");
  await expect(lc3.currentLine).toContainText("ST R0, AM_R0");
  await expect(lc3.register("R0")).toContainText("'k'");
  await app.expectCell(0, 0, "Simba");
  await lc3.press("Run");
  await expect(lc3.status).toContainText("The subroutine has returned");
  await app.expectCell(1, 0, "Simba");

  const goToSign = async () => {
    const line = 1 + BUGGY.split("\n").findIndex((text) => text.startsWith("AM_DOWN"));
    await lc3.source.focus();
    await app.keys("Control+g", "Control+a", ...String(line), "Enter", "End", "ArrowLeft", "ArrowLeft");
  };
  await goToSign();
  await app.keys("Backspace");
  await lc3.press("Run");
  await app.expectCell(1, 0, "Simba, open up");
  await lc3.press("Check");
  await expect(lc3.results.getByRole("status")).toHaveText("Everything passes.");

  // The check follows the source, and Reset leaves the case for the board.
  await goToSign();
  await page.keyboard.type("-");
  await expect(lc3.results.getByRole("status")).toContainText("Fix APPLY_MOVE");
  await lc3.press("Reset");
  await app.expectCell(2, 1, "Simba");
});

test("stubs are not written yet, and a program of another kind has no Check", async ({ lc3 }) => {
  await lc3.open(STARTER);
  await lc3.press("Check");
  await expect(routine(lc3, "IS_SIMBA_HOME")).toContainText("not written yet");
  await lc3.press("Go to IS_SIMBA_HOME");
  await expect.poll(() => lc3.caretLine()).toMatch(/^IS_SIMBA_HOME/);
  await lc3.app.choose("Assignment", "The jungle");
  await expect(lc3.results.locator("summary b")).toHaveText(["GRID_ADDRESS", "DISPLAY_JUNGLE", "LOAD_JUNGLE", "game"]);
  await lc3.open(program("HALT"), "other.asm");
  await expect(lc3.button("Check")).toBeHidden();
});

test("a subroutine is called by hand, on the board", async ({ app, lc3 }) => {
  await lc3.open(SOLUTION);
  await lc3.press("Check");
  await lc3.results.getByText("Call a subroutine by hand").click();
  await lc3.results.getByLabel("R1 row").fill("2");
  await lc3.results.getByLabel("R2 column").fill("five");
  await lc3.press("Call");
  await expect(lc3.results).toContainText("For R2, write a number");
  await lc3.results.getByLabel("R2 column").fill("5");
  await lc3.press("Call");
  await expect(lc3.results).toContainText(/R0 = x4109.*That is right/);
  await app.choose("Subroutine", "APPLY_MOVE");
  await lc3.results.getByLabel("R0 key").fill("k");
  await lc3.press("Call");
  await expect(lc3.results.getByRole("figure", { name: "After" }).getByRole("img")).toHaveAccessibleName(/row 3, column 1: Simba/);
  await app.choose("Subroutine", "Another label");
  await lc3.results.getByRole("textbox", { name: "Label" }).fill("NOWHERE");
  await lc3.press("Call");
  await expect(lc3.results).toContainText("The program has no label NOWHERE");
});
