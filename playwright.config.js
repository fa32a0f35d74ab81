import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser/support/chromium.js";

export default defineConfig({
  testDir: "tests/browser",
  forbidOnly: true,
  reporter: "list",
  workers: 2,
  // Tests wait for conditions, so these matter only on a machine that is very busy.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { launchOptions },
});
