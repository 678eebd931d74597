import { BLOCKS, CONSOLE, JUNGLE, expect, test, transfer } from "./page.js";

test("a file is recognised by its content, and comes back as the exercise's own", { tag: "@main" }, async ({ app }) => {
  await app.open({ "blocks1.txt": JUNGLE });
  await app.expectCell(4, 7, "home");
  await app.open({ "x.bin": Buffer.from(`\ufeff${BLOCKS.replaceAll("\n", "\r\n")}`, "utf16le") });
  await app.expectCell(2, 5, "man");
  await app.menu("File", "Download");
  expect((await app.download("blocks1.txt")).bytes.toString()).toBe(BLOCKS);
});

test("a level file keeps the title, notes and script, as text", async ({ app, page }) => {
  const notes = page.getByRole("textbox", { name: "Notes" });
  await app.title.fill("<img src=x> Week 3");
  await notes.fill("Line one\n<b>two</b>");
  await app.moves.fill("left // why?");
  await app.menu("File", "Download");
  const { name, bytes } = await app.download("img-src-x-week-3.gridstep.json");
  await app.level("One way home");
  await app.open({ [name]: bytes });
  await expect(app.title).toHaveValue("<img src=x> Week 3");
  await expect(notes).toHaveValue("Line one\n<b>two</b>");
  await expect(app.moves).toHaveValue("left // why?");
});

test("a level can be dropped, or pasted on the page or into Moves", async ({ app, page }) => {
  await transfer(page.locator("main"), "drop", JUNGLE, true);
  await app.expectCell(2, 1, "Simba");
  await transfer(page.locator("body"), "paste", BLOCKS);
  await app.expectCell(2, 5, "man");
  await transfer(app.moves, "paste", CONSOLE);
  await expect(app.moves).toHaveValue("i j k k l l i l l i l l l k k");
});

test("a refused file says where, changes nothing, and can be fixed in the page", async ({ app }) => {
  await app.moves.fill("1 1");
  await app.open({ "bad.txt": BLOCKS.replace("2 0 1", "2 3 1") });
  await expect(app.notice).toContainText("Cannot open bad.txt. Line 3, column 13: found 3, expected 0 empty");
  await expect(app.moves).toHaveValue("1 1");
  await app.press("Fix it here", "Go to line 3");
  await app.keys("1");
  await app.press("Open");
  await app.expectCell(2, 6, "block");
});

test("a file past the limit is refused", async ({ app }) => {
  await app.open({ "huge.txt": Buffer.alloc(8 * 1024 * 1024 + 1, "3") });
  await expect(app.notice).toContainText("limit of 8 MB");
});

test("an error from Paste shows inside its dialog", async ({ app }) => {
  await app.menu("File", "Paste");
  await app.dialog.getByRole("textbox").fill("https://example.edu/gridstep/#v9.AAAA");
  await app.press("Open");
  await expect(app.dialog.getByRole("alert")).toContainText("newer version");
});
