// What must fit on a laptop's screen.
import { BUGGY, C_SOLUTION, SOLUTION, test } from "./code-screen.js";
import { REPORT, expect, expectWhole } from "./page.js";

/** How many whole characters fit on a line of the editor, and how many whole lines are in sight. */
const editorSize = (lc3) =>
  lc3.source.evaluate((content) => {
    const line = content.querySelector(".cm-line");
    const { font, lineHeight, paddingLeft, paddingRight } = getComputedStyle(line);
    const pen = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font });
    const { top, bottom } = content.closest(".cm-scroller").getBoundingClientRect();
    return {
      columns: Math.floor((line.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight)) / pen.measureText("0").width),
      lines: Math.floor((Math.min(bottom, innerHeight) - Math.max(top, 0)) / parseFloat(lineHeight)),
    };
  });

// Playwright hides scroll bars, which take room on the laptops that students have.
test.use({ viewport: { width: 1366, height: 650 }, launchOptions: [({ launchOptions }, use) => use({ ...launchOptions, ignoreDefaultArgs: ["--hide-scrollbars"] }), { scope: "worker" }] });

test("in its worst states the editor keeps 80 columns and 18 lines, and a larger window gives more", async ({ app, lc3, page }) => {
  const expectRoom = async (state) => {
    const size = await editorSize(lc3);
    expect.soft(size.columns, `columns with ${state}`).toBeGreaterThanOrEqual(80);
    expect.soft(size.lines, `lines with ${state}`).toBeGreaterThanOrEqual(18);
    await expect.soft(lc3.status).toBeInViewport({ ratio: 1 });
    return size;
  };
  // It assembles with many warnings, fails its check, and branches on a register that was never set.
  await lc3.open(BUGGY.replace(/\.ORIG x4000\n/, `$&ADD R4, R4, #1\nBRp #0\n${"BRnzp #0\n".repeat(8)}`));
  await lc3.press("Run");
  await expect(lc3.status).toContainText("unset-value");
  await lc3.press("Check");
  await expect(lc3.results.getByRole("status")).toContainText("Fix");
  await lc3.register("R0").click();
  await app.press("Share");
  await page.getByLabel("Include the source").check();
  await app.open({ "bad.txt": "0 0 0 0 0" });
  await expect(app.notice).toBeVisible();
  await expect(lc3.region.locator(".address-gutter")).toContainText("x4000");
  const small = await expectRoom("a finding");

  await page.setViewportSize({ width: 1920, height: 1080 });
  const large = await editorSize(lc3);
  expect(large.columns).toBeGreaterThan(small.columns);
  expect(large.lines).toBeGreaterThan(small.lines);

  await page.setViewportSize({ width: 1366, height: 650 });
  await lc3.goToLine(1);
  await page.keyboard.insertText("ADD R0, R0, #99\n".repeat(40));
  await expect(lc3.problems).toContainText("more problems");
  await expect(app.notice).toBeVisible();
  await expectRoom("many errors");
});

test("the console shows a whole jungle with its prompt, under the board", async ({ app, lc3 }) => {
  await lc3.open(SOLUTION);
  await lc3.press("Run");
  await app.keys("l");
  await expect(lc3.caption).toContainText("row 2, column 2");
  await expect(app.cell(7, 7)).toBeInViewport({ ratio: 1 });
  const hidden = await lc3.console.evaluate((log) => {
    const printed = log.querySelector("samp");
    const text = [...printed.childNodes].findLast((node) => node.textContent.includes("0 1 2 3 4 5 6 7"));
    const range = new Range();
    range.selectNodeContents(printed);
    range.setStart(text, text.textContent.lastIndexOf("0 1 2 3 4 5 6 7"));
    const [own, all] = [range.getBoundingClientRect(), log.getBoundingClientRect()];
    return { text: range.toString(), above: Math.max(0, all.top - own.top), below: Math.max(0, own.bottom - Math.min(all.bottom, innerHeight)) };
  });
  expect(hidden).toEqual({ text: expect.stringContaining("right(l)): "), above: 0, below: 0 });
});

test("the board beside a program is large, and its title is whole", async ({ lc3 }) => {
  await lc3.open(SOLUTION);
  expect((await lc3.region.locator(".board").boundingBox()).width).toBeGreaterThan(280);
  await expectWhole(lc3.region.locator(".title span"));
  await expectWhole(lc3.region.locator(".level"));
});

test("a Blocks program's board takes all the height that its report leaves", async ({ c }) => {
  await c.open(C_SOLUTION, "blocks.c");
  await c.press("Run");
  await expect(c.console).toContainText("Invalid pushes");
  expect((await c.region.locator(".board").boundingBox()).width).toBeGreaterThan(320);
  await expectWhole(c.console);
});

for (const [address, width, height] of [["./", 1280, 800], ["./", 1220, 700], ["./?embed", 760, 640], ["./?embed", 710, 640]]) {
  test(`nothing beside the board of ${address} spills sideways at ${width}×${height}`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    await app.visit(address);
    const spills = await page.locator(".side, .script-column").evaluateAll((all) => all.map((own) => own.scrollWidth - own.clientWidth));
    expect(spills).toEqual([0, 0]);
  });
}

test("at 1366×768 the editor, board, console and registers fit", async ({ app, lc3, page }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await lc3.open(SOLUTION);
  await lc3.press("Run");
  for (const part of [app.cell(7, 7), lc3.region.locator(".editor"), lc3.console, lc3.register("R7")]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
});

test("the panes and the text size are remembered", { tag: "@main" }, async ({ app, lc3, page }) => {
  await lc3.open(SOLUTION);
  const sizes = async () => ({
    side: Math.round((await lc3.region.locator(".beside").boundingBox()).width),
    board: Math.round((await lc3.region.locator(".board-pane").boundingBox()).height),
  });
  const usual = await sizes();
  const edge = await page.getByRole("separator", { name: "Width of the side panel" }).boundingBox();
  const [x, y] = [Math.round(edge.x + edge.width / 2), Math.round(edge.y + 100)];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 100, y, { steps: 4 });
  await page.mouse.up();
  await page.getByRole("separator", { name: "Height of the board" }).press("ArrowDown");
  await lc3.set("Text size", "17 px");
  await page.reload();
  await expect(lc3.source).toHaveCSS("font-size", "17px");
  const chosen = await sizes();
  expect(chosen.side).toBeCloseTo(usual.side + 100, -0.5);
  expect(chosen.board).toBeCloseTo(usual.board + 24, -0.5);

  await lc3.press("Hide the board");
  await page.reload();
  await expect(lc3.button("Show the board")).toBeVisible();
  await expect(app.cell(0, 0)).toBeHidden();
});

for (const height of [650, 768]) {
  test(`at 1366×${height} the board, moves, controls, counts and report are in view`, async ({ app, page }) => {
    await page.setViewportSize({ width: 1366, height });
    await page.getByRole("slider").fill("11");
    await app.expectText(app.output, REPORT);
    for (const part of [app.cell(7, 7), app.moves, app.button("Run"), page.getByRole("definition").last(), app.output]) {
      await expect(part).toBeInViewport({ ratio: 1 });
    }
    if (height === 768) await expectWhole(app.output);
  });
}
