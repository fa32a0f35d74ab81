// Playing alone is a loop, with no guard that protects nobody.

import { expect, OPENED, PHONE, SMALL, test } from "./support/fixtures.js";
import { intercept } from "./support/network.js";
import { playOut } from "./support/solving.js";
import { stopClock } from "./support/stopped-clock.js";

/** @import { BrowserContextOptions } from "@playwright/test" */
/** @import { Friend } from "./support/friend.js" */
/** @import { Visitor } from "./support/visitor.js" */

/**
 * Seats ada alone, at a page whose clock stands still.
 * @param {Visitor} ada
 * @param {string} link
 * @param {Friend} founder
 */
async function sitAlone(ada, link, founder) {
  const network = await intercept(ada.page);
  await ada.page.clock.install();
  await ada.takeSeat(link, founder);
  await ada.stopClock();
  /** Runs the page's frames until it says this, which takes next to none of its time. */
  const says = (/** @type {string} */ text) =>
    expect
      .poll(() => ada.page.clock.runFor(17).then(() => ada.notice.textContent()))
      .toContain(text);
  const deeds = () =>
    network.sent.filter(({ type, id }) => id && /reveal|chord|flag|new_game/.test(type));
  return { network, says, deeds };
}

test("F2 deals at once in mid-game, and a click plays the board before it has come", async ({
  link,
  friend,
  visitor,
}) => {
  const ada = await visitor();
  const { network, deeds } = await sitAlone(ada, link, await friend(SMALL));
  await ada.click(3, 3);
  await expect
    .poll(() => ada.page.clock.runFor(17).then(() => ada.reader.textContent()))
    .toContain("blank");
  network.hold();
  await ada.press("F2");
  await ada.click(1, 2);
  await expect.poll(deeds).toMatchObject([
    { type: "reveal", game: 1 },
    { type: "new_game", game: 1 },
    { type: "reveal", game: 2 },
  ]);
  network.deliver();
  await ada.page.clock.resume();
  await ada.sees(["EEEEEEE", "EE1EEEE", "EEEEEEE", "EEEEEEE"]);
});

test("n asks first, and the click after the answer counts", async ({ link, friend, visitor }) => {
  const founder = await friend(SMALL);
  founder.reveal(3, 3);
  await founder.next("diff");
  const ada = await visitor();
  const { deeds } = await sitAlone(ada, link, founder);
  const cell = await ada.at(3, 0);
  await ada.press("n");
  await expect(ada.dialog).toContainText("Its board is lost.");
  await ada.button("Abandon").click();
  await ada.page.mouse.click(...cell);
  await expect.poll(deeds).toMatchObject([{ type: "new_game" }, { type: "reveal", game: 2 }]);
});

test("after a loss Rematch and New game work at once, by mouse and by keyboard", async ({
  link,
  friend,
  visitor,
}) => {
  const ada = await visitor();
  const { says, deeds } = await sitAlone(ada, link, await friend(SMALL));
  const mine = await ada.at(1, 1);
  for (const name of ["Rematch", "New game", "New game"]) {
    await ada.page.mouse.click(...mine);
    await says("Game lost");
    await ada.page.mouse.click(...(await ada.middleOf(ada.button(name))));
    await says("Reveal any cell");
  }
  await ada.page.mouse.click(...mine);
  await says("Game lost");
  await ada.button("Rematch").focus();
  await ada.press("Space", "Space");
  await expect
    .poll(() => deeds().slice(-2))
    .toMatchObject([{ game: 4 }, { type: "reveal", game: 5 }]);
});

test("in company F2 asks, and a button that takes no press yet looks so", async ({
  link,
  friend,
  visitor,
}) => {
  const [founder, bob] = [await friend(SMALL), await friend()];
  bob.reveal(3, 3);
  await bob.next("diff");
  const ada = await visitor();
  const { says, deeds } = await sitAlone(ada, link, founder);
  await ada.press("F2");
  await expect(ada.dialog).toContainText("lost, for everyone");
  await ada.press("Escape");
  bob.reveal(1, 1);
  await says("Game lost");
  await expect(ada.button("Rematch")).toHaveCSS("opacity", "0.45");
  await ada.page.clock.runFor(1_000);
  await expect(ada.button("Rematch")).toHaveCSS("opacity", "1");
  expect(deeds()).toEqual([]);
});

for (const [name, device] of /** @type {[string, BrowserContextOptions][]} */ ([
  ["desktop", {}],
  ["phone", PHONE],
])) {
  test(`${name}: a race's board is live in its first frame, under the countdown too`, async ({
    link,
    friend,
    visitor,
  }) => {
    const bob = await friend({ ...SMALL, mode: "race", countdown_s: 2 });
    const ada = await visitor(device);
    const clock = await stopClock(ada.page);
    await ada.enter(link, "ada");
    await clock.receives("state", () => bob.send({ type: "start" }));
    for (let i = 0; i < 2; i++) await clock.run(600);
    const cell = await ada.at(2, 3);
    await expect
      .poll(async () => (await clock.traffic()).received.filter((it) => it === "state").length)
      .toBe(3);
    if (device.hasTouch) await ada.page.touchscreen.tap(...cell);
    else await ada.page.mouse.click(...cell);
    await clock.run(20);
    await clock.run(20);
    await ada.click(1, 1, "right");
    await ada.page.clock.resume();
    await ada.sees([OPENED[0], "EF1B1EE", ...OPENED.slice(2)]);
  });
}

test("a new game turns the Flag switch off", async ({ link, friend, visitor }) => {
  const ada = await (await visitor(PHONE)).takeSeat(link, await friend(SMALL));
  await ada.tap(1, 1);
  await ada.button("Flag").tap();
  await ada.button("Rematch").tap();
  await expect(ada.button("Flag")).toHaveAttribute("aria-pressed", "false");
  await expect(ada.notice).toContainText("Reveal any cell");
  await ada.tap(3, 3);
  await ada.sees(OPENED);
});

test("Try again lasts for one game, also over a reload", async ({ link, friend, visitor }) => {
  const founder = await friend({ rows: 5, cols: 5, mines: 1, no_guess: true });
  founder.reveal(2, 2);
  const ada = await visitor();
  const facts = ada.page.locator(".facts");
  expect((await playOut(founder)).status).toBe("won");
  await ada.takeSeat(link, founder);
  await ada.button("Review").click();
  await expect(ada.dialog).toContainText("3BV");
  await ada.button("Try again").click();
  await expect(facts).toContainText("Host's board");
  await ada.page.reload();
  await expect(ada.board).toBeFocused();
  await ada.press("F2");
  await expect(facts).toHaveText("Co-opNo guessing5 × 5, 1 mine");
});

test("the chosen board and its zoom are remembered", async ({ server, visitor }) => {
  const ada = await visitor();
  const facts = ada.page.locator(".facts");
  async function playAlone() {
    await ada.page.goto(server.url);
    await ada.button("Play alone").click();
    await expect(ada.board).toBeFocused();
  }
  async function columnsAcross() {
    await ada.settled();
    const columns = [];
    for (const x of [200, 680]) {
      await ada.page.mouse.move(x, 300);
      await ada.page.evaluate("new Promise(requestAnimationFrame)");
      columns.push((await ada.cursor()).col);
    }
    return columns[1] - columns[0];
  }
  await playAlone();
  await ada.press("o");
  await ada.page.getByLabel("Board", { exact: true }).selectOption("expert");
  await ada.button("Deal a new board").click();
  await expect(facts).toContainText("16 × 30");
  await expect(ada.dialog).toHaveCount(0);
  const natural = await columnsAcross();
  await ada.press("z");
  await expect.poll(columnsAcross).toBeLessThan(natural);
  const zoomed = await columnsAcross();
  await playAlone();
  await expect(facts).toHaveText("Co-opNo guessing16 × 30, 99 mines");
  expect(await columnsAcross()).toBe(zoomed);
});

test("the page and the terminal give a game's time alike, to the millisecond", async ({
  link,
  friend,
  visitor,
  terminal,
}) => {
  const bob = await friend(SMALL);
  bob.reveal(3, 3);
  const ada = await (await visitor()).enter(link, "ada");
  bob.reveal(1, 1);
  const time = `${(await bob.next("summary")).seconds.toFixed(3)} s`;
  await expect(ada.result).toContainText(time);
  const tim = terminal("watch", link);
  await expect.poll(() => tim.printed).toContain(`lost after ${time}`);
});
