import { deflateSync } from "node:zlib";
import { BLOCKS, Gridstep, expect, read, test } from "./page.js";

test("a link carries the level and step to another tab", { tag: "@main" }, async ({ app, context }) => {
  await app.level("The Save Simba sample");
  await app.title.fill("Für dich & <you>");
  await app.press("Step", "Step");
  const friend = await new Gridstep(await context.newPage()).visit(await app.link());
  await expect(friend.title).toHaveValue("Für dich & <you>");
  await expect(friend.page.getByRole("textbox", { name: "Notes" })).toHaveValue(/handout/);
  await friend.expectText(friend.output, await app.output.textContent());
  await friend.expectCell(2, 0, "Simba, open right");
});

test("the Blocks sample takes at most 80 characters", async ({ app }) => {
  await app.open({ "blocks1.txt": BLOCKS });
  await expect(app.title).toHaveValue("");
  expect(new URL(await app.link()).hash.length).toBeLessThanOrEqual(80);
});

test("a link pasted into an open tab opens, and Back returns to the draft", async ({ app, page }) => {
  await app.moves.fill("up up");
  await page.goto(`./#${read("crates/document/tests/frozen/link-1.txt").trim()}`);
  await expect(app.button("stop.asm")).toBeVisible();
  await page.goBack();
  await expect(app.moves).toHaveValue("up up");
  await page.goForward();
  await expect(app.button("stop.asm")).toBeVisible();
  await app.press("LC-3");
  await expect(app.title).toHaveValue("Week 3 <b>");
});

test("Back leaves a gallery level", async ({ app, page }) => {
  await app.level("Stuck in a corner");
  await app.moves.fill("left");
  await page.goBack();
  await expect(app.title).toHaveValue("The Blocks sample");
});

const BOMB = `v1.${deflateSync(Buffer.alloc(50_000_000)).toString("base64url")}`;
for (const [message, spoil] of [
  ["cut short", (fragment) => fragment.slice(0, -9)],
  ["damaged", (fragment) => `${fragment.slice(0, -4)}AAAA`],
  ["newer version", (fragment) => fragment.replace("v1.", "v9.")],
  ["limit of 8 MB", () => BOMB],
]) {
  test(`a bad link says "${message}" over a working page`, async ({ app, context }) => {
    const address = `./#${spoil(new URL(await app.link()).hash.slice(1))}`;
    for (const tab of [app, new Gridstep(await context.newPage())]) {
      await tab.visit(address);
      await expect(tab.notice).toContainText(message);
      await tab.press("Step");
      await tab.expectCell(2, 6, "man");
    }
  });
}
