import { program, test } from "./code-screen.js";
import { Gridstep, JUNGLE, expect, read, transfer } from "./page.js";

const drafts = (app) => app.dialog.getByRole("listitem");
const storedCount = (page) => page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("gridstep.draft.")).length);

async function makeDrafts(app, ...titles) {
  for (const title of titles) {
    await app.level("One way home");
    await app.title.fill(title);
  }
}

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
  await app.menu("File", "Drafts");
  await expect(drafts(app)).toHaveText([/From the link/, /Untitled/, /Mine/]);
  await app.press("Delete draft 2");
  await expect(drafts(app)).toHaveText([/From the link/, /Deleted/, /Mine/]);
  await app.dialog.getByRole("button", { name: "Mine" }).click();
  await expect(app.title).toHaveValue("Mine");
});

test("restoring the original works after a reload, and keeps the changed version", async ({ app, page }) => {
  await app.press("Edit the board", "Clear the board");
  await page.reload();
  await app.press("Restore the original");
  await app.expectCell(2, 5, "man");
  await page.goBack();
  await app.expectCell(2, 5, "empty");
});

test("a version 1 draft opens, and a corrupt one is reported and left alone", async ({ app, lc3, page }) => {
  await page.evaluate((draft) => {
    localStorage["gridstep.draft.old"] = draft;
    localStorage["gridstep.draft.bad"] = '{"gridstep":1,"docu';
  }, read("crates/document/tests/frozen/draft-1.json"));
  await app.visit("./?again");
  await expect(lc3.button("stop.asm")).toBeVisible();
  await expect(app.notice).toContainText("damaged");
  await app.press("LC-3");
  await expect(app.title).toHaveValue("Week 3 <b>");
  await app.moves.fill("i");
  await app.menu("File", "Drafts");
  expect((await app.download(/^Download unreadable draft/)).bytes.toString()).toBe('{"gridstep":1,"docu');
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
  await app.menu("File", "Drafts");
  await expect(drafts(app)).toHaveText([/Not saved/]);
  await app.keys("Escape");
  await page.evaluate(() => localStorage.clear());
  await app.moves.fill("up up");
  await expect(page.getByText("Draft saved")).toBeVisible();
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

test("a double-click on Delete deletes one draft, and Undo restores it", { tag: "@main" }, async ({ app, page }) => {
  await makeDrafts(app, "First", "Second", "Third");
  await app.menu("File", "Drafts");
  await app.button("Delete draft 2").dblclick();
  await expect(drafts(app)).toHaveText([/Third/, /Deleted/, /First/]);
  expect(await storedCount(page)).toBe(2);
  await app.press("Undo deleting draft 2");
  await page.reload();
  await app.menu("File", "Drafts");
  await expect(drafts(app)).toHaveText([/Third/, /Second/, /First/]);
});

test("a deleted draft leaves no error on a reload, and another tab stops saying that it is saved", async ({ app, page, context }) => {
  await app.title.fill("Shared");
  const other = await new Gridstep(await context.newPage()).visit();
  await expect(other.page.getByText("Draft saved")).toBeVisible();
  await app.menu("File", "Drafts");
  await app.press("Delete draft 1");
  await expect(other.notice).toContainText("deleted in another tab");
  await expect(other.page.getByText("Draft saved")).toBeHidden();
  await page.reload();
  await expect(app.title).toHaveValue("The Blocks sample");
  await expect(app.notice).toBeHidden();
  await other.press("Save it again");
  await app.menu("File", "Drafts");
  await expect(drafts(app)).toHaveText([/Shared/]);
});

test("all drafts are downloaded as one file, and restored from it", async ({ app, lc3, page }) => {
  await makeDrafts(app, "First", "Second");
  await lc3.open(program("HALT ; mine"));
  await app.menu("File", "Drafts");
  const { name, bytes } = await app.download("Download all drafts");
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await app.menu("File", "Drafts");
  await expect(app.dialog).toContainText("No drafts yet");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.press("Restore from a file")]);
  await chooser.setFiles({ name, mimeType: "application/json", buffer: bytes });
  await expect(drafts(app)).toHaveText([/program\.asm/, /Second/, /First/]);
  await app.button(/program\.asm/, app.dialog).click();
  await expect(lc3.source).toContainText("; mine");
});

test("a source that is pasted past 2 MB survives a reload, and the next key", async ({ app, lc3, page }) => {
  const [own, pasted] = [program("HALT"), `; ${"a long comment ".repeat(6)}\n`.repeat(12_000)];
  await lc3.open(own);
  await lc3.goToLine(1);
  for (let round = 0; round < 2; round++) await transfer(lc3.source, "paste", pasted);
  await expect(page.getByText("Draft saved")).toBeVisible();
  await page.reload();
  await expect(lc3.source).toContainText("a long comment");
  await lc3.goToLine(1);
  await app.keys(";");
  const text = await lc3.downloaded();
  expect(text.length).toBeGreaterThan(2 * 2 ** 20);
  expect(text === `;${pasted}${pasted}${own}`, "the source is whole").toBe(true);
});
