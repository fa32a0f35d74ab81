import { expect, SMALL, test } from "./support/fixtures.js";

/** @import { Locator } from "@playwright/test" */

/** @param {Locator} locator */
const boxOf = (locator) => locator.evaluate((it) => it.getBoundingClientRect().toJSON());

test("colours stay with their players when one is removed, and over a reload", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend({ ...SMALL, mode: "flags" });
  await friend(undefined, { name: "eve" });
  const ada = await (await visitor()).enter(link, "ada");
  const own = ada.players.filter({ hasText: "ada" });
  await expect(own).toHaveAttribute("data-colour", "2");
  bob.send({ type: "start" });
  bob.send({ type: "kick", player: (await bob.state()).players[1].id });
  await expect(ada.players).toHaveCount(2);
  await expect(own).toHaveAttribute("data-colour", "2");
  await ada.page.reload();
  await expect(own).toHaveAttribute("data-colour", "2");
});

test("a cleared board has no mines left, and shows them as flags", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend({
    rows: 3,
    cols: 5,
    layout: [
      [0, 0],
      [0, 4],
    ],
  });
  const ada = await (await visitor()).enter(link, "ada");
  bob.send({ type: "flag", row: 0, col: 0, on: true });
  bob.reveal(2, 2);
  await expect(ada.notice).toContainText("Game won");
  await expect(ada.gauge("Mines left")).toHaveText("0");
  await expect
    .poll(async () => (await ada.colourAt(0, 4)) === (await ada.colourAt(0, 0)))
    .toBe(true);
});

test("a canvas that the browser has lost is drawn again", async ({ link, friend, visitor }) => {
  await friend(SMALL);
  const ada = await (await visitor()).enter(link, "ada");
  const tile = await ada.themeColour("tile");
  await expect.poll(() => ada.colourAt(0, 0)).toBe(tile);
  await ada.board.evaluate((/** @type {HTMLCanvasElement} */ it) => it.getContext("2d")?.reset());
  await ada.board.dispatchEvent("contextrestored");
  await expect.poll(() => ada.colourAt(0, 0)).toBe(tile);
});

test("the title tells of a start and of your turn", async ({ link, friend, visitor }) => {
  const bob = await friend({ ...SMALL, mode: "flags" });
  const ada = await (await visitor()).enter(link, "ada");
  await expect(ada.page).toHaveTitle("den · cosweep");
  bob.send({ type: "start" });
  await expect(ada.page).toHaveTitle("Game on · den · cosweep");
  bob.reveal(0, 0);
  await expect(ada.page).toHaveTitle("Your turn · den · cosweep");
});

for (const viewport of [
  { width: 1366, height: 650 },
  { width: 360, height: 640 },
]) {
  test(`${viewport.width} px: a result opens whole, and gives way to the next game`, async ({
    link,
    friend,
    visitor,
  }) => {
    const bob = await friend(SMALL);
    for (const name of ["eve", "tim", "joe"]) await friend(undefined, { name });
    const ada = await (await visitor({ viewport })).enter(link, "ada");
    const board = await boxOf(ada.board);
    for (let game = 1; game <= 2; game++) {
      bob.reveal(1, 1);
      await expect(ada.button("Rematch")).toBeInViewport();
      await expect(ada.result.getByRole("heading", { level: 3 })).toBeInViewport({ ratio: 1 });
      bob.send({ type: "new_game" });
      await expect(ada.notice).toContainText("Reveal any cell");
      expect(await boxOf(ada.board)).toEqual(board);
      if (viewport.width > 900) await expect(ada.players.last()).toBeInViewport({ ratio: 1 });
    }
  });
}
