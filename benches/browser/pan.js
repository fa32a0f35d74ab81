// Frame times while a page pans the world. Usage: cargo build && npm run bench

import { chromium } from "@playwright/test";
import { launchOptions } from "../../tests/browser/support/chromium.js";
import { Friend } from "../../tests/browser/support/friend.js";
import { Server } from "../../tests/browser/support/server.js";
import { Visitor } from "../../tests/browser/support/visitor.js";

/** @import { BrowserContextOptions } from "@playwright/test" */

/** Hidden cells are all alike and cost next to nothing, so the pan is over open ground. */
const GROUND = { rows: 160, cols: 560 };
const FRAMES = 600;
/** CSS pixels a frame: 1,200 a second. */
const SPEED = 20;

const DESKTOP = { viewport: { width: 1920, height: 1080 } };
const PHONE = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 3, isMobile: true };
/** @type {[name: string, screen: BrowserContextOptions, zoomOuts: number][]} */
const CASES = [
  ["1920 x 1080", DESKTOP, 0],
  ["1920 x 1080, zoomed right out", DESKTOP, 12],
  ["360 x 740 at 3x", PHONE, 0],
];

/** @param {Server} server */
async function openGround(server) {
  const digger = await Friend.join(server, "world", { name: "bob", create: { preset: "world" } });
  for (let row = 0; row < GROUND.rows; row++) {
    for (let col = 0; col < GROUND.cols; col++) digger.reveal(row, col);
    await digger.state();
  }
  digger.leave();
}

/**
 * Pans to and fro with the wheel.
 * @param {HTMLElement} canvas
 * @param {number[]} plan
 * @returns {Promise<number[]>} milliseconds from each frame to the next
 */
async function pan(canvas, [frames, speed]) {
  const times = [await new Promise(requestAnimationFrame)];
  for (let frame = 0; frame < frames; frame++) {
    const deltaX = Math.floor(frame / 150) % 2 ? -speed : speed;
    canvas.dispatchEvent(new WheelEvent("wheel", { deltaX, deltaY: deltaX / 10 }));
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, i) => time - times[i]);
}

/**
 * @param {Visitor} visitor
 * @param {number} zoomOuts
 */
async function measure(visitor, zoomOuts) {
  await visitor.goTo(0, 0);
  await visitor.press(...Array(zoomOuts).fill("-"));
  const devtools = await visitor.page.context().newCDPSession(visitor.page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const cpuMs = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
  };
  const before = await cpuMs();
  const gaps = (await visitor.board.evaluate(pan, [FRAMES, SPEED])).sort((a, b) => a - b);
  /** @param {number} value */
  const rounded = (value) => Number(value.toFixed(1));
  return {
    "frames/s": rounded((1000 * FRAMES) / gaps.reduce((sum, gap) => sum + gap)),
    "p99 frame, ms": rounded(gaps[Math.floor(0.99 * FRAMES)]),
    "main thread's CPU a frame, ms": rounded(((await cpuMs()) - before) / FRAMES),
  };
}

const server = await new Server("[limits]\nmessages_per_second = 1_000_000").start();
const browser = await chromium.launch(launchOptions);
try {
  await openGround(server);
  /** @type {Record<string, object>} */
  const results = {};
  for (const [name, screen, zoomOuts] of CASES) {
    const visitor = new Visitor(await browser.newPage(screen));
    results[name] = await measure(await visitor.enter(`${server.url}/r/world`, "ada"), zoomOuts);
    await visitor.page.close();
  }
  console.table(results);
} finally {
  await browser.close();
  await server.remove();
}
