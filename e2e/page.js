// The page by its fixed names. Every test fails on a console error or a request to another origin.
import { readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import axe from "axe-core";

export { expect };

export const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");
export const BLOCKS = read("crates/grid/tests/cases/blocks1.txt");
export const REPORT = read("crates/grid/tests/cases/blocks1.out");
export const JUNGLE = read("crates/grid/tests/cases/simba-sample.txt");
export const CONSOLE = read("crates/grid/tests/cases/simba-sample.out");

/** The system's Firefox does not tell Playwright of a download, so its folder is watched instead. */
async function savedIn(folder, act) {
  await act();
  // While it writes, it keeps an empty file and a `.part`.
  await expect.poll(() => readdirSync(folder).map((name) => !name.endsWith(".part") && statSync(`${folder}/${name}`).size > 0)).toEqual([true]);
  const [name] = readdirSync(folder);
  const bytes = readFileSync(`${folder}/${name}`);
  rmSync(`${folder}/${name}`);
  return { name, bytes };
}

/** Drops or pastes text on an element, as a file if `asFile`. */
export const transfer = (locator, kind, text, asFile) =>
  locator.evaluate(
    (element, [kind, text, asFile]) => {
      const data = new DataTransfer();
      if (asFile) data.items.add(new File([text], "dropped.txt"));
      else data.setData("text/plain", text);
      const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      element.dispatchEvent(kind === "drop" ? new DragEvent(kind, options) : new ClipboardEvent(kind, options));
    },
    [kind, text, asFile],
  );

/** The bytes of memory that the page's WebAssembly holds. */
export const memoryOf = (page) =>
  page.evaluate(async () => (await (await import(document.querySelector("#page-module").src)).default()).memory.buffer.byteLength);

/** All of an element is in the window, and it has nothing more to scroll to. */
export async function expectWhole(locator) {
  await expect(locator).toBeInViewport({ ratio: 1 });
  expect(await locator.evaluate((own) => [own.scrollWidth - own.clientWidth, own.scrollHeight - own.clientHeight])).toEqual([0, 0]);
}

export class Gridstep {
  constructor(page) {
    this.page = page;
    this.moves = page.getByRole("textbox", { name: "Moves" });
    this.title = page.getByRole("textbox", { name: "Title" });
    this.output = page.getByRole("region", { name: "Output" });
    this.status = page.locator(".stage").getByRole("status");
    this.notice = page.getByRole("region", { name: "Notice" });
    this.dialog = page.getByRole("dialog");
  }

  async visit(address = "./") {
    await this.page.goto(address);
    await expect(this.cell(0, 0).or(this.page.getByRole("textbox", { name: "Source" })).first()).toBeVisible();
    return this;
  }

  button(name, within = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  async menu(name, item) {
    await this.press(name);
    await this.button(item, this.page.getByRole("group", { name, exact: true })).click();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  cell(row, column) {
    const board = this.page.getByRole("grid", { name: "Board" });
    return board.getByRole("gridcell", { name: `row ${row}, column ${column}:` });
  }

  async expectCell(row, column, content) {
    await expect(this.cell(row, column)).toHaveAccessibleName(`row ${row}, column ${column}: ${content}`);
  }

  /** To the byte: `toHaveText` would fold white space. */
  async expectText(locator, text) {
    await expect.poll(() => locator.textContent()).toBe(text);
  }

  async choose(label, option) {
    await this.page.getByRole("combobox", { name: label, exact: true }).selectOption({ label: option });
  }

  /** Takes `{ name: contents }`. */
  async open(files) {
    const payload = ([name, contents]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
    await this.page.getByLabel("Open file").setInputFiles(Object.entries(files).map(payload));
  }

  async level(title) {
    await this.press("Levels");
    await this.button(title, this.dialog).click();
  }

  async link() {
    const link = this.page.getByRole("textbox", { name: "Link" });
    if (!(await link.isVisible())) await this.press("Share");
    return link.inputValue();
  }

  /** Presses a button in the dialog, and gives the name and bytes of the file that it saves. */
  async download(name, within = this.dialog) {
    const press = () => this.button(name, within).click();
    const folder = base.info().project.use.launchOptions.downloadsPath;
    if (folder) return savedIn(folder, press);
    const [download] = await Promise.all([this.page.waitForEvent("download"), press()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** axe finds nothing. `rules` narrows it to those rules. */
  async expectNoViolations(selector, rules) {
    if (!(await this.page.evaluate(() => "axe" in window))) await this.page.evaluate(`${axe.source};0`);
    const violations = await this.page.evaluate(async ([selector, runOnly]) => {
      // Most of axe's time would go on describing the elements that pass.
      const { violations } = await window.axe.run(selector, { resultTypes: ["violations"], ...(runOnly && { runOnly }) });
      return violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html + node.failureSummary)]);
    }, [selector, rules]);
    expect.soft(violations).toEqual([]);
  }

  /** axe finds nothing, and no two buttons have the same name. */
  async expectAccessible(selector = "html") {
    await this.expectNoViolations(selector);
    const inReach = (await this.dialog.count()) ? this.dialog.last() : this.page.locator("body");
    const names = (await inReach.ariaSnapshot()).match(/(?<=- '?button )"(\\.|[^"\\])*"/g);
    expect.soft(names.filter((name, index) => names.indexOf(name) < index), "buttons that share a name").toEqual([]);
  }
}

export const test = base.extend({
  context: async ({ context, baseURL }, use) => {
    const faults = [];
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("request", (request) => {
      if (!request.url().startsWith(baseURL) && !/^(blob|data):/.test(request.url())) faults.push(request.url());
    });
    await use(context);
    expect(faults).toEqual([]);
  },
  app: async ({ page }, use) => use(await new Gridstep(page).visit()),
});
