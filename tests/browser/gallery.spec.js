// The arithmetic of a race's gallery, which needs no page.

import { expect, test } from "@playwright/test";
import { SteadyOrder } from "../../client/web/assets/race/steady-order.js";
import { Tiling, trackSlots } from "../../client/web/assets/race/tiling.js";

/** @import { Slot } from "../../client/web/assets/race/tiling.js" */

/** @param {number[]} percents of racers 0, 1, 2 and so on */
const field = (...percents) =>
  percents.map((percent, id) => {
    const place = 1 + percents.filter((other) => other > percent).length;
    return { id, place, progress: percent / 100, name: "", colour: 0, result: "" };
  });

test("boards change places in rounds, and only for a lead that is clear or lasts", () => {
  const order = new SteadyOrder();
  /** @type {(seconds: number, ...percents: number[]) => string} */
  const at = (seconds, ...percents) =>
    order
      .sort(field(...percents), false, 1000 * seconds)
      .map(({ id }) => id)
      .join("");
  expect(at(0, 10, 30, 20)).toBe("120");
  expect(at(1, 50, 30, 20)).toBe("120");
  expect(at(3, 50, 30, 20)).toBe("012");
  // Neck and neck.
  expect(at(6, 50, 51, 20)).toBe("012");
  expect(at(9, 53, 52, 20)).toBe("012");
  expect(at(12, 54, 55, 20)).toBe("012");
  expect(at(15, 56, 57, 20)).toBe("102");
  expect(order.sort(field(58, 57, 59), true, 17_000).map(({ id }) => id)).toEqual([2, 0, 1]);
});

/**
 * Positions are rounded, so a pixel is allowed.
 * @param {Slot[]} slots
 * @param {number} width
 */
const misplaced = (slots, width) =>
  slots.filter((a, i) => {
    /** @param {Slot} b */
    const overlaps = (b) =>
      a.x + 1 < b.x + b.width &&
      b.x + 1 < a.x + a.width &&
      a.y + 1 < b.y + b.height &&
      b.y + 1 < a.y + a.height;
    const isInside = a.x >= 0 && a.y >= 0 && a.width > 0 && a.x + a.width <= width + 1;
    return !isInside || slots.slice(0, i).some(overlaps);
  });

test("in any window every racer has a tile of their own, and a television needs no scrolling", () => {
  const boards = [
    [9, 9],
    [16, 16],
    [16, 30],
    [32, 48],
    [256, 256],
  ];
  for (const [width, height, density] of [
    [1866, 950, 1],
    [1010, 440, 1.25],
    [348, 520, 3],
    [308, 120, 4],
  ]) {
    for (const count of [1, 2, 3, 8, 16, 40, 64]) {
      const plans = boards.flatMap(([rows, cols]) => {
        const tiling = new Tiling({ rows, cols }, { width, height }, density);
        return [tiling.ranked(count, false), tiling.ranked(count, true)];
      });
      for (const slots of [...plans, trackSlots(count, { width, height })]) {
        const label = `${count} in ${width} x ${height}`;
        expect([slots.length, misplaced(slots, width)], label).toEqual([count, []]);
        const bottom = Math.max(...slots.map((slot) => slot.y + slot.height));
        if (width > 1800) expect(bottom, label).toBeLessThanOrEqual(height + 1);
      }
    }
  }
});
