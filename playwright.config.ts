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
    { name: "bench", testMatch: "*.bench.js", timeout: 600_000 },
  ],
});
