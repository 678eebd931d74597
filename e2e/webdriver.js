// The page in the system's WebKit, which Playwright cannot drive. Every test fails on an error in the page.
import { writeFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { By, Key, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";

/** The selector of the element that has this `aria-label`. */
export const labelled = (name) => `[aria-label="${name}"]`;

/** Runs in the page. WebDriver cannot search by accessible name. */
function drawn(selector, name) {
  const spoken = (element) => [...element.childNodes].map((child) => (child.ariaHidden ? "" : child.textContent)).join("");
  const nameOf = (element) => element.ariaLabel ?? spoken(element).trim();
  const fits = (element) => element.getClientRects().length && (!name || nameOf(element) === name);
  return [...document.querySelectorAll(selector)].find(fits);
}

/** Runs in the page, once it has loaded. This driver gives no access to the console. */
function gatherErrors() {
  window.errors = [];
  console.error = (...parts) => window.errors.push(parts.join(" "));
  addEventListener("error", ({ message }) => console.error(message));
  addEventListener("unhandledrejection", ({ reason }) => console.error(reason));
}

class WebKitPage {
  constructor(driver) {
    this.driver = driver;
  }

  /** Tries again until it works, since the element may be yet to come, or be drawn anew at any moment. */
  async withElement(selector, name, act) {
    await expect(async () => {
      const element = await this.driver.executeScript(drawn, selector, name);
      if (!element) throw new Error(`Nothing shows for ${selector} ${name}`);
      await act(element);
    }).toPass();
  }

  /** Loads the page afresh, even where only the fragment of the address differs. */
  visit(address) {
    return this.load(async () => {
      await this.driver.get("about:blank");
      await this.driver.get(address);
    });
  }

  reload() {
    return this.load(() => this.driver.navigate().refresh());
  }

  async load(navigate) {
    await this.expectNoErrors();
    await navigate();
    await this.driver.executeScript(gatherErrors);
    await this.expectShown(`[role=gridcell], ${labelled("Source")}`);
  }

  click(selector, name = "") {
    return this.withElement(selector, name, (element) => element.click());
  }

  async press(...names) {
    for (const name of names) await this.click("button:not([aria-disabled])", name);
  }

  /** The driver holds a modifier down to the end of its text, so each text is sent by itself. */
  async keys(...texts) {
    for (const text of texts) await this.driver.switchTo().activeElement().sendKeys(text);
  }

  async fill(selector, text) {
    await this.click(selector);
    await this.keys(`${Key.CONTROL}a`, text.replaceAll("\n", Key.ENTER));
  }

  /** It fails if text gets selected on the way, as WebKit is quicker to do than other browsers. */
  async drag(...selectors) {
    const [from, to] = await Promise.all(selectors.map((selector) => this.driver.findElement(By.css(selector))));
    // A selection begins only with the second move.
    await this.driver.actions().move({ origin: from }).press().move({ origin: to, x: 10 }).move({ origin: to }).release().perform();
    expect(await this.driver.executeScript(() => String(getSelection()))).toBe("");
  }

  /** Takes `{ name: contents }`. */
  async open(files) {
    const write = ([name, contents]) => {
      writeFileSync(base.info().outputPath(name), contents);
      return base.info().outputPath(name);
    };
    await this.driver.findElement(By.css(labelled("Open file"))).sendKeys(Object.entries(files).map(write).join("\n"));
  }

  /** The value, or else the text, of each element that fits. */
  texts(selector) {
    return this.driver.executeScript((own) => [...document.querySelectorAll(own)].map((element) => element.value ?? element.textContent), selector);
  }

  async expectTexts(selector, ...texts) {
    await expect.poll(() => this.texts(selector)).toEqual(texts);
  }

  async expectToSay(selector, text) {
    await expect.poll(async () => (await this.texts(selector)).join("\n")).toContain(text);
  }

  expectShown(selector, name = "") {
    return this.withElement(selector, name, () => {});
  }

  async expectNoErrors() {
    expect(await this.driver.executeScript(() => window.errors ?? [])).toEqual([]);
  }
}

async function useBrowser({ viewport }, use) {
  const port = await findFreePort();
  const service = new DriverService("WebKitWebDriver", {
    port,
    hostname: "127.0.0.1",
    args: [`--port=${port}`, "--host=127.0.0.1"],
    // On a Wayland desktop its windows would otherwise pass by the virtual screen.
    env: { ...process.env, GDK_BACKEND: "x11" },
  });
  const driver = WebDriver.createSession(new Executor(new HttpClient(await service.start())), {}, () => service.kill());
  await driver.manage().window().setRect(viewport);
  await use(driver);
  await driver.quit();
}

export const test = base.extend({
  // The driver waits for ever for a browser that has failed to start.
  driver: [useBrowser, { timeout: 60_000 }],
  app: async ({ driver, baseURL }, use, info) => {
    const app = new WebKitPage(driver);
    await app.visit(baseURL);
    await use(app);
    if (info.errors.length) writeFileSync(info.outputPath("failure.png"), await driver.takeScreenshot(), "base64");
    await app.expectNoErrors();
  },
});
