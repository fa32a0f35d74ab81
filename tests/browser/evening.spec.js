import { expect, OPENED, PHONE, SMALL, test } from "./support/fixtures.js";
import { stillPhone } from "./support/touch.js";

/** @import { Settings } from "../../client/web/protocol.js" */
/** @import { Friend } from "./support/friend.js" */
/** @import { Visitor } from "./support/visitor.js" */

/** @type {Settings} whoever opens the corner first wins */
const SPRINT = { mode: "race", rows: 1, cols: 2, layout: [[0, 1]], countdown_s: 0, overtime_s: 0 };

/**
 * @param {Visitor} visitor
 * @param {string} item
 */
async function choose(visitor, item) {
  await visitor.button("Menu").click();
  await visitor.dialog.getByRole("button", { name: item }).click();
}

/**
 * @param {Friend} friend
 * @param {string} name
 */
const seatOf = async (friend, name) =>
  (await friend.state()).players.find((player) => player.name === name);

test("a held game waits for the ready and the start, and counts down", async ({
  link,
  friend,
  visitor,
}) => {
  const owner = await friend({ ...SMALL, hold: true, countdown_s: 3 });
  const bob = await (await visitor()).takeSeat(link, owner);
  const [ada, eve] = [await visitor(), await visitor()];
  await ada.enter(link, "ada");
  await eve.enter(link, "eve");
  await ada.button("I am ready").dblclick();
  await expect(bob.notice).toHaveText("Ready: 1 of 2.");
  await expect(bob.page.getByText(/^Here: bob, ada.✓, eve$/)).toBeVisible();
  await eve.press("s");
  await expect(bob.notice).toHaveText("Everyone is ready.");
  // The countdown would be over before a busy machine had looked.
  await ada.page.getByRole("timer", { includeHidden: true }).evaluate((timer) => {
    const note = () => timer.hasAttribute("hidden") || (document.body.dataset.counted = "yes");
    new MutationObserver(note).observe(timer, { attributes: true });
  });
  await bob.button("Start").click();
  await expect(ada.notice).toContainText("Reveal any cell");
  await expect(ada.page.locator("body")).toHaveAttribute("data-counted", "yes");
  await expect(ada.page.getByRole("timer")).toBeHidden();
  await ada.click(3, 3);
  await eve.sees(OPENED);
});

test("with own lives, one who is out leaves the others playing", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend({ ...SMALL, own_lives: true, lives: 1 });
  const ada = await (await visitor()).enter(link, "ada");
  await expect(ada.gauge("Lives")).toHaveText("1");
  await ada.click(1, 1);
  await expect(ada.notice).toContainText("You are out of lives.");
  await expect(ada.gauge("Lives")).toHaveText("0");
  await expect(ada.players).toHaveText([/bob.*♥ 1/, /ada.*out/]);
  expect((await bob.state()).status).toBe("playing");
});

test("a player sits out and comes back, and a spectator's new seat outlasts a restart", async ({
  link,
  server,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL);
  const ada = await (await visitor()).enter(link, "ada", "Watch");
  await ada.button("Take a seat").dblclick();
  await expect(ada.players).toHaveText([/bob/, /ada.*you/]);
  await choose(ada, "Sit out");
  await expect(ada.notice).toHaveText("You are sitting out.");
  expect(await seatOf(bob, "ada")).toMatchObject({ sitting_out: true });
  await ada.button("Take a seat").click();
  await expect(ada.log).toContainText("ada is back in");

  await server.stop("SIGKILL");
  await expect(ada.banner).toBeVisible();
  await server.start();
  await expect(ada.banner).toBeHidden();
  await expect(ada.players).toHaveText([/bob/, /ada.*you/]);
  await ada.page.reload();
  await expect(ada.players).toHaveText([/bob/, /ada.*you/]);
});

test("a pause hides the board and stops the clock, also over a reload", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await (await visitor()).takeSeat(link, await friend(SMALL));
  const ada = await visitor();
  await ada.page.clock.install();
  await ada.enter(link, "ada");
  await bob.click(3, 3);
  await ada.sees(OPENED);
  await choose(bob, "Pause");
  await expect(ada.notice).toHaveText("The game is paused.");
  await expect(ada.button("Resume")).toBeHidden();
  const time = await ada.gauge("Time").innerText();
  await ada.page.clock.runFor(2_000);
  await expect(ada.gauge("Time")).toHaveText(time);
  await ada.page.reload();
  await expect(ada.gauge("Time")).toHaveText(time);
  await ada.sees(Array(4).fill("EEEEEEE"));
  await bob.button("Resume").click();
  await ada.sees(OPENED);
});

test("standings last from game to game, to a podium, past games and a reset", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await (await visitor(PHONE)).takeSeat(link, await friend(SPRINT));
  const eve = await friend(undefined, { name: "eve" });
  const ada = await (await visitor()).enter(link, "ada", "Watch");
  for (const points of [1, 2]) {
    await bob.button("Start").click();
    await expect(bob.button("Start")).toBeHidden();
    eve.reveal(0, 0);
    await expect(bob.result.getByTitle("Standings")).toHaveText(RegExp(`eve. ${points} · .bob. 0`));
    await bob.button("Rematch").click();
  }
  await bob.page.locator(".start-card").getByTitle("Standings").click();
  await expect(bob.dialog.locator("tbody tr")).toHaveText(["1. eve222", "2. bob200"]);
  await bob.button("Close").click();

  await choose(bob, "End the evening");
  const podium = ada.page.getByRole("region", { name: "Podium" });
  await expect(podium.getByRole("listitem")).toHaveText(["eve12 points", "bob20 points"]);
  await ada.button("Dismiss the podium").click();
  await expect(podium).toBeHidden();

  await choose(ada, "Past games");
  const games = ada.dialog.getByRole("listitem");
  await expect(games).toHaveText([/^eve won\.Game 2 · Race/, /^eve won\.Game 1 · Race/]);
  await games.last().dblclick();
  await expect(ada.page.getByRole("dialog", { name: "Replay of game 1" })).toHaveCount(1);

  await choose(bob, "Reset the standings");
  await bob.button("Reset").click();
  await expect(bob.page.getByRole("region", { name: "Podium" })).toBeHidden();
  expect((await eve.state()).standings.map(({ points }) => points)).toEqual([0, 0]);
});

test("past games come a page at a time, in a locked room too", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend({ rows: 1, cols: 2, layout: [[0, 1]] }, { password: "sesame" });
  const ada = await (await visitor()).takeSeat(link, bob);
  await ada.page.route(/\/games/, (route) => {
    const url = new URL(route.request().url());
    url.searchParams.set("limit", "2");
    return route.continue({ url: url.href });
  });
  const eve = await friend(undefined, { name: "eve", password: "sesame" });
  for (const col of [0, 1, 0]) {
    eve.reveal(0, col);
    await eve.next("summary");
    eve.send({ type: "new_game" });
  }
  await expect(ada.result).toContainText("Co-op: 2 won, 1 lost");
  await choose(ada, "Past games");
  await ada.button("Older games").click();
  const games = [/won.*Game 3/, /lost.*Game 2/, /won.*Game 1/];
  await expect(ada.dialog.getByRole("listitem")).toHaveText(games);
  await expect(ada.button("Older games")).toBeHidden();
});

test("the host mutes, benches, lets back in, locks the room and hands it over", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await (await visitor()).takeSeat(link, await friend(SMALL));
  const ada = await (await visitor()).enter(link, "ada");
  const tim = await (await visitor()).enter(link, "tim");
  await bob.button("Remove tim").click();
  await bob.button("Remove").click();
  await expect(tim.board).toBeHidden();

  await choose(bob, "People");
  await bob.button("Mute ada").dblclick();
  await expect(ada.page.getByPlaceholder("You are muted")).not.toBeEditable();
  await expect(ada.log).toContainText("bob has muted you");
  await expect(ada.button("Point")).toBeHidden();
  await bob.button("Bench ada").click();
  await expect(ada.notice).toContainText("bob has benched you");
  await expect(ada.button("Take a seat")).toBeHidden();
  await bob.button("Let tim back in").click();
  await expect(bob.dialog).toContainText("May come back");
  await bob.page.evaluate("document.activeElement.blur()");
  await bob.press("i", "Escape");
  await expect(bob.dialog).toHaveCount(0);
  await choose(bob, "People");
  await bob.button("Bench ada").click();
  await expect(ada.log).toContainText("bob has let you play again");
  await expect(ada.log).not.toContainText("took a hint");
  await bob.button("Close").click();
  await tim.button("Come back in").click();
  await expect(tim.log).toContainText("bob has let you back in");

  await choose(bob, "Password");
  await bob.page.keyboard.type("sesame\n");
  await expect(bob.toast).toHaveText("The password is set.");
  await expect(friend(undefined, { name: "joe" })).rejects.toThrow(/password/);
  await choose(bob, "Password");
  await bob.button("Remove the password").click();
  await expect(bob.toast).toHaveText("The room is open.");
  await friend(undefined, { name: "joe" });

  await choose(bob, "People");
  await bob.button("Hand the room to ada").click();
  await bob.button("Hand over").click();
  await expect(ada.toast).toContainText("bob has handed the room to you");
  await expect(ada.button("Settings")).toBeVisible();
  await expect(bob.button("Settings")).toBeHidden();
});

test("a finger points at a mine for the others, and a double tap reveals nothing", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL);
  const eve = await visitor();
  await eve.page.clock.install();
  await eve.enter(link, "eve");
  await eve.stopClock();
  const { ada, tap, pass, deeds } = await stillPhone(visitor, link);
  const mine = await ada.at(1, 1);
  await tap(await ada.middleOf(ada.button("Point")));
  await pass(600);
  await expect(ada.notice).toHaveText("Choose a cell to point at.");
  await tap(mine);
  await pass(100);
  await tap(mine);
  expect(await bob.next("point")).toMatchObject({ row: 1, col: 1 });
  expect(await deeds()).toEqual([]);
  await expect
    .poll(() => eve.page.clock.runFor(20).then(() => eve.notice.textContent()))
    .toBe("ada points at row 1, column 1.");

  await pass(600);
  await tap(await ada.at(3, 3));
  expect(await deeds()).toMatchObject([{ type: "reveal", row: 3, col: 3 }]);
});

test("sounds are off until asked for, and then stay on", async ({ link, friend, visitor }) => {
  await friend(SMALL);
  const ada = await visitor();
  await ada.page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      document.body.dataset.tone = String(this.frequency.value);
      start.call(this, when);
    };
  });
  await ada.enter(link, "ada");
  const body = ada.page.locator("body");
  await ada.click(1, 1, "right");
  await expect(ada.gauge("Mines left")).toHaveText("1");
  await expect(body).not.toHaveAttribute("data-tone");
  await ada.press("m");
  await ada.dialog.getByLabel("Sounds").check();
  await expect(body).toHaveAttribute("data-tone");
  await ada.page.reload();
  await expect(ada.board).toBeFocused();
  await expect(async () => {
    await ada.click(1, 5, "right");
    expect(await body.getAttribute("data-tone")).toBe("780");
  }).toPass();
});
