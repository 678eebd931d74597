import { BUGGY, SOLUTION, test } from "./code-screen.js";
import { expect } from "./page.js";

test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

async function centre(part) {
  const { x, y, width, height } = await part.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Each finger goes from one point to another, and lifts while it is still moving. */
async function drag(page, ...fingers) {
  const device = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
  const at = (share) =>
    fingers.map(([from, to]) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }));
  await touch("touchStart", at(0));
  for (const share of [0.25, 0.5, 0.75, 1]) await touch("touchMove", at(share));
  await touch("touchEnd", []);
}

async function swipe({ page }, from, to) {
  await drag(page, [await centre(from), await centre(to)]);
}

async function expectBoardAndArrows(app) {
  for (const part of [app.cell(0, 0), app.cell(7, 7), app.page.getByRole("group", { name: "Play by hand" })]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
  expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
}

test("a finger paints, moves a piece and plays", async ({ app }) => {
  await app.button("Edit the board").tap();
  await app.cell(2, 5).tap();
  await app.cell(4, 4).tap();
  await app.expectCell(4, 4, "man");
  await app.button("Block").tap();
  await swipe(app, app.cell(0, 0), app.cell(3, 0));
  await app.expectCell(2, 0, "block");
  await app.button("Done editing").tap();
  await app.button("Move left (1)").tap();
  await app.expectCell(4, 3, "man");
  await expectBoardAndArrows(app);
});

test("a tap beside the player plays that move, but not in Present", async ({ app }) => {
  await app.cell(2, 4).tap();
  await app.expectCell(2, 4, "man");
  await app.cell(7, 0).tap();
  await app.menu("Teach", "Present");
  await app.cell(2, 3).tap();
  await app.press("Stop presenting");
  await app.cell(1, 4).tap();
  await expect(app.moves).toHaveValue("1 2");
});

for (const address of ["./", "./?embed"]) {
  test(`a finger that starts on the board of ${address} scrolls, and plays nothing`, async ({ app, page }) => {
    await app.visit(address);
    await swipe(app, app.cell(2, 4), app.cell(0, 4));
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
    await expect(app.moves).toHaveValue("3 4 2 3 2 1 2 2 2 3 3");
  });
}

test("a tap straight after a stroke counts, and two fingers still zoom", async ({ app, page }) => {
  await app.press("Edit the board", "Block");
  await app.cell(0, 0).scrollIntoViewIfNeeded();
  const erase = await centre(app.button("Erase"));
  await swipe(app, app.cell(0, 1), app.cell(7, 1));
  await page.touchscreen.tap(erase.x, erase.y);
  await expect(app.button("Erase")).toHaveAttribute("aria-pressed", "true");
  const way = async (from, to) => [await centre(app.cell(4, from)), await centre(app.cell(4, to))];
  await drag(page, await way(3, 0), await way(4, 7));
  await expect.poll(() => page.evaluate(() => visualViewport.scale)).toBeGreaterThan(1);
});

test("the board and its arrows are on screen together, and a win does not scroll them away", async ({ app, page }) => {
  await expectBoardAndArrows(app);
  await app.level("Round the block");
  await expectBoardAndArrows(app);
  const before = await app.cell(0, 0).boundingBox();
  for (const way of ["right", "right", "right", "down", "right", "up", "up"]) await app.button(new RegExp(`^Move ${way}`)).tap();
  await expect(page.locator(".puzzle")).toContainText("Won in 7 moves");
  expect(await app.cell(0, 0).boundingBox()).toEqual(before);
});

test("a hint is on screen with the board and its arrows", async ({ app, page }) => {
  await app.level("Round the block");
  await expect(app.button("Hint")).toBeInViewport({ ratio: 1 });
  await app.button("Hint").tap();
  await expect(page.getByText("Go right.")).toBeInViewport({ ratio: 1 });
  await expectBoardAndArrows(app);
});

for (const [width, height] of [[640, 360], [844, 390]]) {
  test(`held sideways at ${width}×${height}, the board, its arrows and a hint are on screen together`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    await app.level("Round the block");
    await app.button("Hint").tap();
    for (const part of [app.cell(0, 0), app.cell(7, 7), app.button(/^Move up/), page.getByText("Go right.")]) await expect(part).toBeInViewport({ ratio: 1 });
  });
}

test("the header's buttons are large enough for a finger, in one row", async ({ app }) => {
  const boxes = await app.page.locator("header nav button").evaluateAll((all) => all.map((button) => button.getBoundingClientRect().toJSON()));
  expect(boxes).toHaveLength(7);
  expect(boxes.filter(({ width, height, top, right }) => width < 44 || height < 44 || top > 4 || right > 360)).toEqual([]);
  expect((await app.button("Learn C").boundingBox()).height).toBeGreaterThanOrEqual(44);
  expect(await app.page.getByText("A C and LC-3 debugger").evaluate((line) => line.scrollWidth - line.clientWidth)).toBe(0);
});

for (const [game, steps] of [["Blocks", 11], ["Save Simba", 15]]) {
  test(`Step keeps still under the finger in ${game}`, async ({ app, page }) => {
    await app.button(game).tap();
    await app.button("Step").scrollIntoViewIfNeeded();
    const place = await app.button("Step").boundingBox();
    for (let step = 1; step <= steps; step++) {
      await page.touchscreen.tap(place.x + place.width / 2, place.y + place.height / 2);
      await expect(app.status).toContainText(`Move ${step},`);
      expect(await app.button("Step").boundingBox()).toEqual(place);
    }
  });
}

test("a program is played with the board and its arrows in sight", async ({ app, lc3 }) => {
  await lc3.open(SOLUTION);
  await lc3.button("Run").tap();
  await expectBoardAndArrows(app);
  await lc3.button("Move right (l)").tap();
  await app.expectCell(2, 2, "Simba, open left");
});

test("Check brings its results into sight", async ({ lc3 }) => {
  await lc3.open(BUGGY);
  await lc3.button("Check").tap();
  await expect(lc3.results.getByText("6 of 8 pass")).toBeInViewport();
});
