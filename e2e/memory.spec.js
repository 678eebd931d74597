import { stopAtMark, test } from "./code-screen.js";
import { expect } from "./page.js";

test("a list is drawn, a value in it is set, and the same is read as text", { tag: "@main" }, async ({ app, c }) => {
  const memory = await stopAtMark({ app, c }, "list.c");
  await expect(memory.locator(".diagram svg g")).toHaveCount(11);
  await c.press("head->next->value is 4");
  await memory.getByRole("textbox", { name: "New value of head->next->value" }).fill("5");
  await app.keys("Enter");
  await expect(c.button("head->next->value is 5, changed")).toBeVisible();

  await c.press("As text", "Follow head->next");
  await expect(memory.getByRole("heading", { name: "*head->next: struct node, 16 bytes allocated on line 16" })).toBeFocused();
  await app.expectNoViolations(".memory-pane");
});

test("a tree of fifteen is all in sight in the large pane, and on the projector", async ({ app, c, page }) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  const memory = await stopAtMark({ app, c }, "tree.c");
  const keys = memory.getByRole("button", { name: /key.* is \d+/ });
  await c.press("Large");
  await expect(keys).toHaveCount(15);
  for (const key of await keys.all()) await expect(key).toBeInViewport({ ratio: 0.99 });
  await app.expectNoViolations(".memory-pane");
  await app.menu("Teach", "Present");
  for (const key of await keys.all()) await expect(key).toBeInViewport({ ratio: 0.99 });
  await expect(c.currentLine).toBeVisible();
});
