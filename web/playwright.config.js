import { defineConfig } from "@playwright/test";

import { launchOptions } from "./tests/support/chromium.js";

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/web-tests",
  forbidOnly: Boolean(process.env.CI),
  fullyParallel: true,
  workers: 2,
  reporter: "dot",
  // These only end a test that hangs.
  timeout: 240_000,
  expect: { timeout: 40_000 },
  use: { launchOptions: launchOptions(), locale: "en-GB", actionTimeout: 40_000 },
  projects: [
    { name: "package", testMatch: "package/*.spec.js" },
    {
      name: "phone",
      testMatch: "site/*.spec.js",
      use: { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true },
    },
    { name: "desktop", testMatch: "site/*.spec.js", use: { viewport: { width: 1280, height: 720 } } },
  ],
});
