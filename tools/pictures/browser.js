// One race, on a spectator's large screen and on a racer's phone.

import { chromium } from "@playwright/test";
import path from "node:path";
import { launchOptions } from "../../tests/browser/support/chromium.js";
import { Friend } from "../../tests/browser/support/friend.js";
import { ROOT } from "../../tests/browser/support/server.js";
import { Visitor } from "../../tests/browser/support/visitor.js";
import { hitMine, playUntil } from "./play.js";

/** @import { Browser } from "@playwright/test" */
/** @import { Server } from "../../tests/browser/support/server.js" */

const HEIGHT = 760;
const WIDTHS = { screen: 990, phone: 360, gap: 20 };
const DENSITY = 1.5;
/** How much of their board each racer has open in the picture. */
const SHARES = { bob: 0.72, ada: 0.52, eve: 0.62, tim: 0.4, grace: 0.3, joe: 0.2 };

/** @param {Server} server */
export async function makeBrowserPicture(server) {
  const browser = await chromium.launch(launchOptions);
  try {
    const shots = await photographRace(server, browser);
    const width = WIDTHS.screen + WIDTHS.gap + WIDTHS.phone;
    const page = await browser.newPage({
      viewport: { width: width + 4, height: HEIGHT + 2 },
      deviceScaleFactor: DENSITY,
    });
    const style = `height: ${HEIGHT}px; border: 1px solid #8889; border-radius: 14px`;
    const images = shots.map(
      (shot) => `<img style="${style}" src="data:image/png;base64,${shot.toString("base64")}">`,
    );
    const row = `margin: 0; display: flex; gap: ${WIDTHS.gap}px`;
    await page.setContent(`<body style="${row}">${images.join("")}</body>`);
    await page.screenshot({ path: path.join(ROOT, "docs/browser.png"), omitBackground: true });
  } finally {
    await browser.close();
  }
}

/**
 * @param {Server} server
 * @param {Browser} browser
 */
async function photographRace(server, browser) {
  const link = `${server.url}/r/friday`;
  const create = /** @type {const} */ ({ mode: "race", own_boards: true, freeze_s: 30 });
  /** @type {Record<string, Friend>} */
  const racers = {};
  for (const name of Object.keys(SHARES))
    racers[name] = await Friend.join(server, "friday", { name, create });
  const screen = await browser.newPage({
    viewport: { width: WIDTHS.screen, height: HEIGHT },
    deviceScaleFactor: DENSITY,
    colorScheme: "dark",
    reducedMotion: "reduce",
  });
  const phone = await browser.newPage({
    viewport: { width: WIDTHS.phone, height: HEIGHT },
    deviceScaleFactor: DENSITY,
    hasTouch: true,
    isMobile: true,
  });
  await screen.goto(`${link}?bare`);
  await screen.getByText("6 players here").waitFor();

  racers.bob.send({ type: "start" });
  while ((await racers.bob.next("state")).status !== "playing");
  await Promise.all(
    Object.entries(SHARES).map(([name, share]) => playUntil(racers[name], share, 400)),
  );
  await new Visitor(phone).takeSeat(link, racers.ada);
  await phone.locator(".rivals canvas").first().waitFor();
  await hitMine(racers.tim);
  await screen.getByText("hits a mine").waitFor();
  await screen.locator(".racer-flash:not([hidden])").waitFor({ state: "detached" });
  const shots = [await screen.screenshot(), await phone.screenshot()];
  for (const racer of Object.values(racers)) racer.leave();
  return shots;
}
