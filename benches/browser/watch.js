// Frame times while a page shows 16 bots racing on expert. Usage: cargo build && npm run bench:watch

import { chromium } from "@playwright/test";
import { launchOptions } from "../../tests/browser/support/chromium.js";
import { Friend } from "../../tests/browser/support/friend.js";
import { Server } from "../../tests/browser/support/server.js";
import { Visitor } from "../../tests/browser/support/visitor.js";

/** @import { Browser, Page } from "@playwright/test" */

const RACERS = 16;
/** Long enough for the boards to change places twice. */
const SECONDS = 20;
const SCREEN = { viewport: { width: 1920, height: 1080 } };

/**
 * @param {number} seconds
 * @returns {Promise<number[]>} milliseconds from each frame to the next
 */
async function countFrames(seconds) {
  const times = [await new Promise(requestAnimationFrame)];
  while (times[times.length - 1] < times[0] + 1000 * seconds)
    times.push(await new Promise(requestAnimationFrame));
  return times.slice(1).map((time, i) => time - times[i]);
}

/**
 * Times are of the CPU and not of the clock, so that they hold on a busy machine too.
 * @param {Browser} browser
 * @param {Page} page
 */
async function measure(browser, page) {
  await page
    .locator(".racer canvas")
    .nth(RACERS - 1)
    .waitFor();
  const [tab, all] = [
    await page.context().newCDPSession(page),
    await browser.newBrowserCDPSession(),
  ];
  await tab.send("Performance.enable", { timeDomain: "threadTicks" });
  const cpuSeconds = async () => {
    const { metrics } = await tab.send("Performance.getMetrics");
    const { processInfo } = await all.send("SystemInfo.getProcessInfo");
    /** @param {string} wanted */
    const read = (wanted) => metrics.find(({ name }) => name === wanted)?.value ?? NaN;
    const total = processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    return [read("ScriptDuration"), read("TaskDuration"), total];
  };
  const before = await cpuSeconds();
  const gaps = (await page.evaluate(countFrames, SECONDS)).sort((a, b) => a - b);
  const seconds = gaps.reduce((sum, gap) => sum + gap) / 1000;
  const [script, main, total] = (await cpuSeconds()).map(
    (after, i) => (1000 * (after - before[i])) / gaps.length,
  );
  /** @param {number} value */
  const rounded = (value) => Number(value.toFixed(1));
  return {
    "frames/s": rounded(gaps.length / seconds),
    "p99 frame, ms": rounded(gaps[Math.floor(0.99 * gaps.length)]),
    "script, ms a frame": rounded(script),
    "style, layout, paint": rounded(main - script),
    "raster, compositing, rest": rounded(total - main),
  };
}

/** @type {Record<string, (page: Page, link: string) => Promise<unknown>>} */
const CASES = {
  bare: (page, link) => page.goto(`${link}?bare`),
  spectator: (page, link) => new Visitor(page).enter(link, "ada", "Watch"),
};

const server = await new Server(`[limits]\nbots_per_room = ${RACERS}`).start();
const browser = await chromium.launch(launchOptions);
try {
  /** @type {Record<string, object>} */
  const results = {};
  for (const [room, open] of Object.entries(CASES)) {
    // The page's work is the same with a board each, which a debug build is slow to deal.
    const race = /** @type {const} */ ({ mode: "race", preset: "expert", show_boards: true });
    const host = await Friend.join(server, room, { name: "bob", create: race });
    host.send({ type: "sit_out" });
    for (let i = 0; i < RACERS; i++) host.send({ type: "add_bot", level: "hard" });
    const page = await browser.newPage(SCREEN);
    await open(page, `${server.url}/r/${room}`);
    host.send({ type: "start" });
    while ((await host.next("state")).status !== "playing");
    results[room] = await measure(browser, page);
    await page.close();
    host.send({ type: "new_game" });
    host.leave();
  }
  console.table(results);
} finally {
  await browser.close();
  await server.remove();
}
