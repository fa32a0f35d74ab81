// Fingers on a phone whose clock stands still, so that a busy machine changes no gesture.

import { expect, PHONE } from "./fixtures.js";

/** @import { BrowserContextOptions, Page } from "@playwright/test" */
/** @import { ClientMessage } from "../../../client/web/protocol.js" */
/** @import { Friend } from "./friend.js" */
/** @import { Visitor } from "./visitor.js" */

/**
 * Playwright itself can only tap.
 * @param {Page} page
 */
export async function fingers(page) {
  const devtools = await page.context().newCDPSession(page);
  /** @type {(type: "touchStart" | "touchMove" | "touchEnd" | "touchCancel", ...at: number[][]) => Promise<unknown>} */
  return (type, ...at) =>
    devtools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: at.map(([x, y], id) => ({ x, y, id })),
    });
}

/** What the page sends that changes a game. */
const DEEDS = ["reveal", "chord", "flag", "new_game", "start", "kick", "add_bot"];

/** Runs in the page, before its clock is replaced. */
function spy() {
  const { send } = WebSocket.prototype;
  /** @type {unknown[]} */
  const sent = [];
  let answered = Promise.resolve();
  WebSocket.prototype.send = function (text) {
    const request = JSON.parse(String(text));
    sent.push(request);
    if (request.id) {
      answered = new Promise((done) =>
        this.addEventListener("message", ({ data }) => {
          const { type, id } = JSON.parse(data);
          if (id === request.id && /ack|error|diff|hint|why|list/.test(type)) done();
        }),
      );
    }
    send.call(this, text);
  };
  const frame = requestAnimationFrame.bind(window);
  // A slow server must not cost page time, or the page would take its line for dead.
  const realFrame = () => answered.then(() => new Promise((done) => frame(() => frame(done))));
  Object.assign(window, { sent, realFrame });
}

/**
 * Seats ada at a phone, and stops its clock.
 * @param {(options: BrowserContextOptions) => Promise<Visitor>} visitor
 * @param {string} link
 * @param {{ height?: number, prepare?: () => void }} [options] `prepare` runs in the page
 */
export async function stillPhone(visitor, link, { height = 640, prepare = () => {} } = {}) {
  const ada = await visitor({ ...PHONE, viewport: { width: 360, height }, deviceScaleFactor: 1 });
  const { page } = ada;
  await page.addInitScript(spy);
  await page.addInitScript(prepare);
  await page.clock.install();
  await ada.enter(link, "ada");
  await ada.stopClock();
  const touch = await fingers(page);
  let lines = 0;

  /**
   * Lets the page's time pass. Observers of size go by the browser's own frames.
   * @param {number} ms
   */
  async function pass(ms) {
    await page.clock.runFor(Math.min(ms, 20));
    await page.evaluate("realFrame()");
    if (ms > 20) await page.clock.runFor(ms - 20);
  }
  await pass(600);

  return {
    ada,
    touch,
    pass,
    /** @param {number[]} point */
    async tap(point, heldMs = 0) {
      // In one go, or on a busy machine the browser would see a long press, and make no click.
      if (heldMs === 0) return page.touchscreen.tap(point[0], point[1]);
      await touch("touchStart", point);
      await pass(heldMs);
      await touch("touchEnd");
    },
    /**
     * Waits until the page has heard all that a friend has done.
     * @param {Friend} friend
     */
    async hear(friend) {
      friend.send({ type: "chat", text: `#${++lines}#` });
      await expect(page.locator(".log")).toContainText(`#${lines}#`);
    },
    /** What the page has done to the game since this was last asked. */
    async deeds() {
      /** @type {ClientMessage[]} */
      const sent = await page.evaluate("realFrame().then(() => sent.splice(0))");
      // A click that is sent only to be counted has no `id`.
      return sent.filter(({ type, id }) => id && DEEDS.includes(type));
    },
  };
}
