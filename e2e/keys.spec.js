// A running program gets every key, and no key goes anywhere else.
import { HALTING, program, test } from "./code-screen.js";
import { expect } from "./page.js";

const ECHO = program("AGAIN GETC | OUT | BR AGAIN");

async function runEcho(lc3) {
  await lc3.open(ECHO);
  await lc3.press("Run");
  await expect(lc3.status).toContainText("Waiting for a key");
}

for (const [how, run] of [["clicked", (button) => button.click()], ["pressed with Enter", (button) => button.press("Enter")]]) {
  test(`after Run is ${how}, Space and Enter reach the program`, { tag: "@main" }, async ({ app, lc3, page }) => {
    await lc3.open(ECHO);
    await run(lc3.button("Run"));
    await page.keyboard.type("one two\nthree");
    await app.expectText(lc3.console, "one two\nthree");
    await expect(lc3.button("Pause")).toBeVisible();
  });
}

test("after F8 in the editor, keys for a busy program wait for it, and stay out of the source", { tag: "@main" }, async ({ app, lc3, page }) => {
  const source = program("BUSY BR BUSY");
  await lc3.open(source);
  await lc3.goToLine(2);
  await app.keys("F8");
  await page.keyboard.type("a b\n");
  await expect(lc3.region.locator(".queued")).toHaveText("4 queued: a␣b⏎");
  await app.keys("F8");
  expect(await lc3.downloaded()).toBe(source);
});

test("keys just after a halt set nothing off", async ({ app, lc3, page }) => {
  await lc3.open(program("GETC | OUT | HALT"));
  await lc3.press("Run");
  await page.keyboard.type("x");
  await expect(lc3.status).toHaveText("Halted.");
  const timeline = await lc3.region.locator(".timeline").textContent();
  for (const leave of [async () => {}, () => lc3.status.click()]) {
    await leave();
    await page.keyboard.type("rsb0p? \n");
    await expect(lc3.status).toHaveText("Halted.");
    await expect(lc3.region.locator(".timeline")).toHaveText(timeline);
    await app.expectText(lc3.console, `x${HALTING}`);
    await expect(app.button("Teach")).toBeVisible();
    await expect(app.dialog).toHaveCount(0);
  }
});

test("characters typed with AltGr or Option reach the program, and shortcuts do not", async ({ app, lc3, page, context }) => {
  await runEcho(lc3);
  const keyboard = await context.newCDPSession(page);
  const [ALT, CONTROL] = [1, 2];
  for (const [key, modifiers] of [["@", ALT | CONTROL], ["c", CONTROL], ["[", ALT], ["d", ALT], ["\\", ALT | CONTROL]]) {
    for (const type of ["keyDown", "keyUp"]) await keyboard.send("Input.dispatchKeyEvent", { type, key, modifiers });
  }
  await app.expectText(lc3.console, "@[\\");
});

test("a composing keyboard sends each letter once", async ({ app, lc3, page, context }) => {
  await runEcho(lc3);
  const keyboard = await context.newCDPSession(page);
  await lc3.region.getByLabel("Type keys").focus();
  let expected = "";
  for (const word of ["ijk", "ll"]) {
    for (let length = 1; length <= word.length; length++) {
      await keyboard.send("Input.imeSetComposition", { text: word.slice(0, length), selectionStart: length, selectionEnd: length });
      await app.expectText(lc3.console, expected + word.slice(0, length));
    }
    await keyboard.send("Input.insertText", { text: word });
    await keyboard.send("Input.insertText", { text: " " });
    expected += `${word} `;
    await app.expectText(lc3.console, expected);
  }
});

test("a key that follows a slow frame is read against all the keys before it", async ({ app, page }) => {
  await page.evaluate(async () => {
    // Every frame now seems slow, and no timer can fire between the keys.
    let now = Date.now();
    Date.now = () => (now += 20);
    for (const key of ["0", "p", "PageDown"]) {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      await Promise.resolve();
    }
  });
  await app.expectCell(2, 6, "man");
});
