// Draws the picture that a room's link unfolds into, in a chat.

import path from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "../../tests/browser/support/chromium.js";
import { ROOT } from "../../tests/browser/support/server.js";

const ASSETS = path.join(ROOT, "client/web/assets");
const PAGE = `<!doctype html>
<link rel="stylesheet" href="styles/theme.css" />
<style>
  body { display: grid; place-items: center; align-content: center; height: 100vh; }
  h1 { font-size: 34px; font-weight: 800; }
  em { color: var(--accent); font-style: normal; }
  canvas { width: 460px; height: 236px; margin-top: 8px; }
</style>
<h1>Minesweeper, <em>with friends</em></h1>
<script type="module">
  import { sampleBoard } from "./lobby/sample-board.js";
  document.body.append(sampleBoard());
</script>`;

export async function makePreviewPicture() {
  const browser = await chromium.launch(launchOptions);
  // Twice this is the size that chats show uncut.
  const page = await browser.newPage({
    viewport: { width: 600, height: 315 },
    deviceScaleFactor: 2,
  });
  await page.route("**/*", (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname === "/") return route.fulfill({ body: PAGE, contentType: "text/html" });
    return route.fulfill({ path: path.join(ASSETS, pathname) });
  });
  await page.goto("http://localhost/");
  await page.locator("canvas[width]").waitFor();
  await page.screenshot({ path: path.join(ASSETS, "preview.png") });
  await browser.close();
}
