// A race that takes six clicks, and what a page shows of its racers.

import { SMALL } from "./fixtures.js";

/** @import { Page } from "@playwright/test" */
/** @import { Settings } from "../../../client/web/protocol.js" */
/** @import { Friend } from "./friend.js" */

/** @type {Settings} the opening is one of its 7 clicks */
export const RACE = { ...SMALL, mode: "race", opening: [3, 3], countdown_s: 0, overtime_s: 600 };
export const LEFT_TO_OPEN = [
  [0, 0],
  [0, 1],
  [1, 0],
  [0, 5],
  [0, 6],
  [1, 6],
];

/** @param {Friend} friend */
export const finish = (friend) => LEFT_TO_OPEN.forEach(([row, col]) => friend.reveal(row, col));

/**
 * @param {{ page: Pick<Page, "getByRole"> }} visitor
 * @param {string} name of the region
 */
export const racers = ({ page }, name = "Racers") =>
  page.getByRole("region", { name }).getByRole("listitem");

/**
 * Whether a cell of RACE is open on each racer's board, by the colour near its left edge.
 * @param {{ page: Pick<Page, "getByRole"> }} visitor
 * @param {number} row
 * @param {number} col
 */
export const openOnBoards = (visitor, row, col) =>
  racers(visitor).evaluateAll(
    (tiles, [row, col]) => {
      const theme = getComputedStyle(document.documentElement);
      const floors = ["--floor", "--floor-alt"].map((name) => theme.getPropertyValue(name));
      const entries = tiles.map((tile) => {
        const canvas = tile.querySelector("canvas");
        const side = (canvas?.width ?? 0) / 7;
        const pixel = canvas
          ?.getContext("2d")
          ?.getImageData((col + 0.2) * side, (row + 0.5) * side, 1, 1);
        const bytes = [...(pixel?.data.slice(0, 3) ?? [])];
        const colour = `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
        return [tile.querySelector("bdi")?.textContent, floors.includes(colour)];
      });
      return Object.fromEntries(entries);
    },
    [row, col],
  );
