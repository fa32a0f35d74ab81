import { expect, PHONE, SMALL, test } from "./support/fixtures.js";
import { illegible } from "./support/legibility.js";

/** @import { Page } from "@playwright/test" */

/** @type {(widths: number[], heights: number[]) => number[][]} */
const grid = (widths, heights) => widths.flatMap((w) => heights.map((h) => [w, h]));

/** Both sides of each step in layout.css, where a part has least room, and the extremes. */
const SWEEP = grid([320, 539, 540, 750, 959, 960, 2560], [220, 439, 440, 599, 600, 680, 1440]);
/** Phones upright, sideways and under a keyboard, desktops at 400% and 300%, and a laptop. */
const SAMPLES = [
  ...grid([320, 455, 540], [220]),
  ...grid([360], [330, 640]),
  [802, 293],
  [960, 600],
  [1366, 650],
];
const TOUCH = { ...PHONE, deviceScaleFactor: 1, isMobile: false };
const NAMES = ["Beatrice", "Christopher", "Dorothea", "Eve"];

/**
 * Looks at the page in windows of these sizes, with each of its panels open in turn.
 * @param {Page} page
 * @param {number[][]} sizes
 * @param {number} share of the window that the board must have
 */
async function sweep(page, sizes, share = 0) {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.evaluate(`window.illegible = ${illegible}`);
  const faults = [];
  for (const [width, height] of sizes) {
    await page.setViewportSize({ width, height });
    const found = await page.evaluate(async (share) => {
      await new Promise(requestAnimationFrame);
      const look = () => {
        const faults = illegible();
        const box = document.querySelector(".stage")?.getBoundingClientRect() ?? new DOMRect();
        const area = box.width * (Math.min(box.bottom, innerHeight) - box.top);
        const has = area / innerWidth / innerHeight;
        return has >= share ? faults : [...faults, `the board has ${has.toFixed(2)}`];
      };
      const faults = look();
      const tabs = document.querySelector("dialog") ? [] : document.querySelectorAll("nav button");
      for (const tab of tabs) {
        if (!tab.checkVisibility() || tab.ariaExpanded === "true") continue;
        tab.dispatchEvent(new Event("click"));
        faults.push(...look());
      }
      return [...new Set(faults)];
    }, share);
    faults.push(...found.map((fault) => `${width} x ${height}: ${fault}`));
  }
  expect.soft(faults).toEqual([]);
}

test("in any window the board has 40%, and all of a host's controls show", async ({
  link,
  friend,
  visitor,
}) => {
  const owner = await friend({ preset: "world", seed: 1 });
  for (const name of NAMES) await friend(undefined, { name });
  const ada = await (await visitor(TOUCH)).takeSeat(link, owner);
  await ada.goTo(999_000, 999_000);
  await expect(ada.button("Point")).toBeVisible();
  await sweep(ada.page, SWEEP, 0.4);
  for (const dialog of ["Settings", "Menu", "Help", "Invite", "Map"]) {
    await ada.button(dialog).click();
    await sweep(ada.page, SAMPLES.slice(0, 3));
    await ada.press("Escape");
  }
});

test("in any window a race can be started, played, and its result and review read", async ({
  link,
  friend,
  visitor,
}) => {
  const owner = await friend({ ...SMALL, mode: "race", overtime_s: 0 });
  const rivals = [];
  for (const name of NAMES) rivals.push(await friend(undefined, { name }));
  const ada = await (await visitor()).takeSeat(link, owner);
  await sweep(ada.page, SAMPLES);
  await ada.button("Start").click();
  await expect(ada.page).toHaveTitle(/Game on/);
  await sweep(ada.page, SAMPLES, 0.4);

  for (let row = 0; row < 4; row++)
    for (let col = 0; col < 7; col++) if (row !== 1 || col % 4 !== 1) rivals[0].reveal(row, col);
  await expect(ada.result).toContainText("Beatrice won");
  await expect(ada.page.locator(".changing")).toHaveCount(0);
  for (const part of [ada.players.last(), ada.page.getByRole("textbox", { name: "Chat" })])
    await expect(part, "on a laptop").toBeInViewport({ ratio: 1 });
  await ada.page.setViewportSize({ width: 360, height: 640 });
  await expect(ada.result.getByRole("row").last()).toBeInViewport({ ratio: 1 });
  await expect(ada.notice, "the headline's second copy").toHaveCSS("opacity", "0");
  await sweep(ada.page, SAMPLES);

  await ada.button("Review").click();
  await expect(ada.dialog).not.toContainText("Loading");
  await sweep(ada.page, SAMPLES);
});

test("in any window a race can be watched", async ({ link, friend, visitor }) => {
  const bob = await friend({ ...SMALL, mode: "race", show_boards: true });
  for (const name of NAMES) await friend(undefined, { name });
  const eve = await (await visitor(TOUCH)).enter(link, "wendy", "Watch");
  bob.send({ type: "start" });
  await expect(eve.button("Follow bob")).toBeVisible();
  await sweep(eve.page, SAMPLES, 0.4);
});

test("a newcomer's screens fit any window", async ({ server, link, friend, visitor }) => {
  await friend({ ...SMALL, lives: 3 });
  const ada = await visitor(TOUCH);
  const { page } = ada;
  await page.goto(server.url);
  await expect(page.getByRole("link", { name: "Watch" })).toBeVisible();
  await sweep(page, SAMPLES);
  // Or a phone that is turned would inflate the text.
  await expect(page.locator("body")).toHaveCSS("-webkit-text-size-adjust", "100%");

  await page.goto(link);
  await expect(page.getByText("bob is in")).toBeVisible();
  await sweep(page, SAMPLES);
  await page.getByRole("button", { name: /Learn/ }).click();
  await expect(ada.dialog).toContainText("Lesson 1");
  await sweep(page, SAMPLES);
  await ada.enter(link, "ada");
  await ada.tap(1, 1);
  await expect(ada.button("Why?")).toBeVisible();
  await sweep(page, SAMPLES, 0.4);
  await ada.button("Why?").tap();
  await expect(ada.notice).toHaveAttribute("data-tone", "hint");
  await sweep(page, SAMPLES, 0.4);
});

test("a solo game shows nothing that is for company, until company comes", async ({
  link,
  friend,
  visitor,
}) => {
  const ada = await (await visitor()).takeSeat(link, await friend(SMALL));
  await expect(ada.page.getByRole("complementary")).toBeHidden();
  await expect(ada.button("Invite")).toBeVisible();
  await ada.click(1, 1);
  await expect(ada.result).toContainText("Game lost");
  const shared = /Player|Chat|Say something|Standings|Password|Share|Score|plus|Co-op:|Sit out/i;
  await expect(ada.page.getByRole("complementary")).not.toContainText(shared, {
    useInnerText: true,
  });
  await ada.button("Menu").click();
  await expect(ada.dialog).not.toContainText(shared);
  await ada.press("Escape");

  await friend(undefined, { name: "eve" });
  await expect(ada.players).toHaveCount(2);
  await expect(ada.log).toContainText("eve joined");
});
