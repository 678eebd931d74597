// A language's code screen by its fixed names.
import { test as base, expect, read } from "./page.js";

export const SOLUTION = read("levels/solutions/02-simba-solution.asm");
export const BUGGY = read("levels/solutions/03-simba-bug.asm");
export const STARTER = read("levels/programs/01-simba-starter.asm");
export const C_SOLUTION = read("levels/solutions/22-blocks-solution.c");
export const C_BUGGY = read("levels/solutions/23-blocks-bug.c");
export const HALTING = "\n----- Halting the processor -----\n";

/** Lines separated by ` | `, between `.ORIG x3000` on line 1 and `.END`. */
export const program = (lines) => `.ORIG x3000\n${lines.replaceAll(" | ", "\n")}\n.END\n`;

export class CodeScreen {
  constructor(app, language = "LC-3") {
    this.app = app;
    this.region = app.page.getByRole("region", { name: `${language} panel` });
    this.source = this.region.getByRole("textbox", { name: "Source" });
    this.console = this.region.getByRole("log", { name: "Console" });
    this.status = this.region.locator(".workspace > .status");
    this.caption = this.region.locator(".caption");
    this.currentLine = this.region.locator(".current-line");
    this.results = this.region.getByRole("region", { name: "Results of the check" });
    this.problems = this.region.getByRole("list", { name: "Problems" });
  }

  async open(source, name = "program.asm") {
    await this.app.open({ [name]: source });
    await expect(this.button(name)).toBeVisible();
    await expect(this.source).toBeVisible();
  }

  button(name) {
    return this.app.button(name, this.region);
  }

  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  async tab(name) {
    await this.region.getByRole("tab", { name }).click();
  }

  /** Makes a choice in the Settings dialog, and closes it. */
  async set(label, option) {
    await this.press("Settings");
    await (option ? this.app.choose(label, option) : this.app.dialog.getByLabel(label).check());
    await this.app.press("Close");
  }

  /** A file's text, as Download gives it. The editor draws only the lines in sight. */
  async downloaded(name = "program.asm") {
    await this.app.menu("File", "Download");
    const { bytes } = await this.app.download(name);
    return bytes.toString();
  }

  /** The text of the line that holds the caret. */
  caretLine() {
    return this.source.evaluate(() => {
      const node = getSelection().focusNode;
      return (node.parentElement.closest(".cm-line") ?? node).textContent;
    });
  }

  register(name) {
    return this.region.getByRole("group", { name: "Registers" }).getByRole("button", { name });
  }

  /** Puts the caret at the start of a line. */
  async goToLine(line) {
    await this.source.focus();
    await this.app.keys("Control+Home", ...Array(line - 1).fill("ArrowDown"));
  }
}

export const test = base.extend({ lc3: ({ app }, use) => use(new CodeScreen(app)), c: ({ app }, use) => use(new CodeScreen(app, "C")) });

/** Runs one of the programs that are drawn in tests to its mark, and gives its picture. */
export async function stopAtMark({ app, c }, name) {
  const source = read(`crates/workbench/tests/diagrams/${name}`);
  await c.open(source, name);
  await c.goToLine(source.split("\n").findIndex((line) => line.includes("Look here")) + 1);
  await app.keys("F4");
  await expect(c.currentLine).toContainText("Look here");
  await c.tab("Memory");
  return c.region.getByRole("region", { name: "Memory" });
}
