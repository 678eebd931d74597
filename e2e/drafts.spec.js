import { Gridstep, JUNGLE, expect, read, test } from "./page.js";

const drafts = (app) => app.dialog.getByRole("listitem");

test("a draft is back after a reload, and in a new tab", { tag: "@main" }, async ({ app, page, context }) => {
  await app.title.fill("Mine");
  await app.moves.fill("left // half done");
  await page.reload();
  await expect(app.moves).toHaveValue("left // half done");
  await expect((await new Gridstep(await context.newPage()).visit()).title).toHaveValue("Mine");
});

test("two tabs on one draft keep both versions", async ({ app, context }) => {
  await app.title.fill("Shared");
  const other = await new Gridstep(await context.newPage()).visit();
  await other.moves.fill("up");
  await app.page.waitForFunction(() => Object.values(localStorage).join().includes('"moves":"up"'));
  await app.moves.fill("down");
  await expect(app.notice).toContainText("Another tab changed this draft");
  await Promise.all([app.page.reload(), other.page.reload()]);
  await expect(app.moves).toHaveValue("down");
  await expect(other.moves).toHaveValue("up");
});

test("opening a level, a file or a link never replaces a draft", async ({ app }) => {
  const link = await app.link();
  await app.title.fill("Mine");
  await app.level("One way home");
  await app.open({ "jungle.txt": JUNGLE });
  await expect(app.title).toHaveValue("");
  await app.visit(link);
  await app.title.fill("From the link");
  await app.press("Drafts");
  await expect(drafts(app)).toHaveText([/From the link/, /Untitled/, /Mine/]);
  await app.button("Delete", drafts(app).nth(1)).click();
  await app.press("Delete for good");
  await expect(drafts(app)).toHaveCount(2);
  await app.dialog.getByRole("button", { name: "Mine" }).click();
  await expect(app.title).toHaveValue("Mine");
});

test("restoring the original works after a reload, and keeps the changed version", async ({ app, page }) => {
  await app.press("Clear board");
  await page.reload();
  await app.press("Restore the original");
  await app.expectCell(2, 5, "man");
  await page.goBack();
  await app.expectCell(2, 5, "empty");
});

test("a version 1 draft opens, and a corrupt one is reported and left alone", async ({ app, page }) => {
  await page.evaluate((draft) => {
    localStorage["gridstep.draft.old"] = draft;
    localStorage["gridstep.draft.bad"] = '{"gridstep":1,"docu';
  }, read("crates/course/tests/frozen/draft-1.json"));
  await app.visit("./?again");
  await expect(app.title).toHaveValue("Week 3 <b>");
  await expect(app.notice).toContainText("damaged");
  await app.moves.fill("i");
  await app.press("Drafts");
  expect((await app.download("Download this unreadable draft")).bytes.toString()).toBe('{"gridstep":1,"docu');
});

test("full storage is reported, and saving resumes when there is room", async ({ app, page }) => {
  await page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage[`filler${size}`] = "x".repeat(size);
      } catch {
        // Too large: the next is half the size.
      }
    }
  });
  await app.moves.fill("up");
  await expect(app.notice).toContainText("storage is full");
  await page.evaluate(() => localStorage.clear());
  await app.moves.fill("up up");
  await expect(app.notice).toBeHidden();
  await page.reload();
  await expect(app.moves).toHaveValue("up up");
});

test("blocked storage is reported, and drafts last as long as the tab", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  );
  const app = await new Gridstep(page).visit();
  await expect(app.notice).toContainText("blocks storage");
  await app.moves.fill("up");
  await app.level("One way home");
  await page.goBack();
  await expect(app.moves).toHaveValue("up");
});

test("a link that was worked on before points to that draft", async ({ app }) => {
  const link = await app.link();
  await app.visit(link);
  await expect(app.notice).toBeHidden();
  await app.moves.fill("up");
  await app.visit(link);
  await expect(app.notice).toContainText("That version is under Drafts");
});
