// The page's main paths in Firefox and in WebKit. A browser is slow to start, so each test is long.

import { expect, OPENED, SMALL } from "../support/fixtures.js";
import { test } from "./support/fixtures.js";

/** @import { Friend } from "../support/friend.js" */
/** @import { Player } from "./support/player.js" */

const FLAGGED = ["EE1B1EE", "EF1B1EE", "111B111", "BBBBBBB"];
const CHORDED = ["E11B1EE", "EF1B1EE", "111B111", "BBBBBBB"];
/** The largest that a cell is drawn, as SMALL's are in this window. */
const CELL = 54;

/**
 * @param {Player} player
 * @param {number} row
 * @param {number} col
 * @returns {Promise<[x: number, y: number]>}
 */
async function cellOfSmall(player, row, col) {
  const { x, y } = await player.box("board");
  return [x + (col - 3) * CELL, y + (row - 1.5) * CELL];
}

/**
 * Runs in the page: whether the canvas has one of the theme's colours at a point.
 * @param {{ at: number[], colour: string }} query
 */
function isPainted({ at: [x, y], colour }) {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("[role=application]"));
  const { left, top } = canvas.getBoundingClientRect();
  const [r, g, b] = canvas.getContext("2d")?.getImageData(x - left, y - top, 1, 1).data ?? [];
  const expected = getComputedStyle(canvas).getPropertyValue(`--${colour}`).trim();
  return parseInt(expected.slice(1), 16) === (r << 16) + (g << 8) + b;
}

/** @param {Friend} friend */
const boardOf = (friend) => expect.poll(async () => (await friend.state()).board);

test("the lobby lists rooms, and makes one", async ({ server, friend, ada }) => {
  await friend(SMALL);
  await ada.window.open(server.url);
  await ada.reads("4 × 7");
  await ada.fill("your name", "ada");
  await ada.click("button", "^More settings$");
  await ada.fill("^room$", "cave");
  await ada.click("button", "^Create room$");
  await ada.isAtBoard();
  await ada.reads("cave");
  const { rooms } = await (await fetch(`${server.url}/api/rooms`)).json();
  expect(rooms).toContainEqual(expect.objectContaining({ name: "cave", players: 1 }));
});

test("the mouse reveals and chords, and a loss has a result and a replay", async ({
  link,
  friend,
  ada,
}) => {
  const bob = await friend(SMALL);
  await ada.enter(link, "ada");
  const at = await cellOfSmall(ada, 3, 3);
  await expect.poll(() => ada.window.run(isPainted, { at, colour: "tile" })).toBe(true);
  await ada.window.click(...at, "left");
  await boardOf(bob).toEqual(OPENED);
  await expect.poll(() => ada.window.run(isPainted, { at, colour: "floor" })).toBe(true);
  await ada.window.click(...(await cellOfSmall(ada, 2, 1)), "left");
  await ada.window.type("kf");
  await boardOf(bob).toEqual(FLAGGED);
  await ada.reads("1", "group", "Mines left");
  await ada.window.click(...(await cellOfSmall(ada, 1, 2)), "left");
  await boardOf(bob).toEqual(CHORDED);

  await ada.window.click(...(await cellOfSmall(ada, 1, 5)), "left");
  await ada.reads("hit a mine at row 1, column 5", "region", "Result");
  await ada.window.type("r");
  await ada.reads("ada reveals row 1, column 5", "dialog");
  await ada.click("button", "^Step back$");
  await ada.reads("ada chords row 1, column 2", "dialog");
});

test("the keys play and chat, and a reload keeps the seat for a right click", async ({
  link,
  friend,
  ada,
}) => {
  const bob = await friend(SMALL);
  await ada.enter(link, "ada");
  await ada.window.type(" ");
  await ada.reads("Row 2, column 3: blank.", "reader");
  await ada.window.type("khhf");
  await ada.reads("Row 1, column 1: flag.", "reader");
  await ada.window.type("l\n");
  await boardOf(bob).toEqual(CHORDED);

  await ada.window.type("tnice one\n");
  expect(await bob.next("chat")).toMatchObject({ name: "ada", text: "nice one" });
  bob.send({ type: "chat", text: "<b>thanks</b>" });
  await ada.reads("<b>thanks</b>", "log");

  const before = (await bob.state()).players;
  await ada.window.reload();
  await ada.isAtBoard();
  await ada.reads("nice one", "log");
  expect((await bob.state()).players).toEqual(before);

  // Last, because WebKit's driver never lets go of the right button.
  await ada.window.click(...(await cellOfSmall(ada, 1, 5)), "right");
  await boardOf(bob).toEqual(["E11B1EE", "EF1B1FE", "111B111", "BBBBBBB"]);
});
