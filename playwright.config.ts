import { resolve } from "node:path";
import { defineConfig } from "@playwright/test";

const firefox = process.env.GRIDSTEP_FIREFOX;

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/site.ts",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  reporter: "list",
  // Generous, since no test is about speed.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    baseURL: process.env.GRIDSTEP_SITE,
    viewport: { width: 1366, height: 768 },
    launchOptions: {
      executablePath: process.env.GRIDSTEP_CHROMIUM,
      args: ["--disable-quic"],
    },
  },
  projects: [
    { name: "chromium", testMatch: "*.spec.js" },
    {
      name: "firefox",
      testMatch: "*.spec.js",
      grep: /@main/,
      // The system's own Firefox, driven over WebDriver BiDi. Else it is Playwright's.
      use: {
        browserName: "firefox",
        channel: firefox && "moz-firefox",
        launchOptions: { executablePath: firefox, downloadsPath: firefox && resolve(`test-results/downloads-${process.pid}`) },
      },
    },
    {
      name: "webkit",
      testMatch: "*.webkit.js",
      // Windows on one screen would take the keyboard from each other.
      workers: 1,
      // Now and then the browser does not start. The report still names a test that needed a second try.
      retries: 1,
      timeout: 300_000,
      expect: { timeout: 90_000, toPass: { timeout: 90_000, intervals: [100] } },
    },
    { name: "bench", testMatch: "*.bench.js", timeout: 600_000 },
  ],
});
