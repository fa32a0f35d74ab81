// Where each racer's tile goes: boards as large as the area allows, or the lanes of a track.

import { clamp } from "../game/geometry.js";

/** @import { Size } from "../game/geometry.js" */

/**
 * All in CSS pixels.
 * @typedef {{ width: number, height: number }} Area
 * @typedef {Area & { x: number, y: number }} Box
 * @typedef {Box & { label: number, cell: number }} Slot `label` is the height of the line with the
 *   name over a board, or 0 where the name is beside it
 * @typedef {{ columns: number, cell: number }} Fit
 */

/** A narrower board has no room for a name, so the rest scroll. */
const LEAST_WIDTH = 76;
/** A lower strip has no height to spare for names. */
const LOW_HEIGHT = 100;
/**
 * Boards are all of one size while they are this few, with cells that can be read. Then a leader is
 * larger only where the rest keep this share of that size.
 */
const EQUALS = { most: 9, leastCell: 12, leastShare: 0.85 };
/** What it is worth to have 1, 2, 3 or 4 large boards, against their size. Three make a podium. */
const LEADERS_WORTH = [1, 2.5, 5, 5.1];
/** How much larger the large boards are than the rest. */
const CONTRAST = { leaders: 1.7, followed: 2.5 };
const LANE = { least: 30, most: 150, comfortable: 44, leastWidth: 340 };

/** @param {number} width of a board */
const labelHeight = (width) => Math.round(clamp(15 + width / 14, 20, 72));

/** @param {Area} area */
const gapIn = ({ width, height }) => Math.round(clamp(Math.min(width, height) / 64, 6, 18));

export class Tiling {
  #board;
  #area;
  #density;
  #gap;

  /**
   * @param {Size} board
   * @param {Area} area
   * @param {number} density device pixels in a CSS pixel
   */
  constructor(board, area, density) {
    this.#board = board;
    this.#area = area;
    this.#density = density;
    this.#gap = gapIn(area);
  }

  /**
   * Boards of one size.
   * @param {number} count
   */
  equals(count) {
    const box = { x: 0, y: 0, ...this.#area };
    return box.height < LOW_HEIGHT
      ? this.#row(count)
      : this.#slots(count, this.#fit(count, box), box);
  }

  /**
   * The first boards large and the rest small, unless all can be large.
   * @param {number} count
   * @param {boolean} following whether the first is to be large in any case
   * @returns {Slot[]}
   */
  ranked(count, following) {
    const { cell } = this.#fit(count, this.#area);
    if (count < (following ? 2 : 3)) return this.equals(count);
    const areFew = !following && count <= EQUALS.most && cell >= EQUALS.leastCell;
    const contrast = following ? CONTRAST.followed : CONTRAST.leaders;
    /** @type {{ worth: number, slots: () => Slot[] }} */
    let best = { worth: 0, slots: () => (areFew ? this.equals(count) : this.#scrolled(count)) };
    for (
      let large = 1;
      large <= Math.min(following ? 1 : LEADERS_WORTH.length, count - 1);
      large++
    ) {
      for (const [front, back] of this.#splits()) {
        const [big, small] = [this.#fit(large, front), this.#fit(count - large, back)];
        if (small.cell * this.#board.cols < LEAST_WIDTH) continue;
        if (areFew && small.cell < EQUALS.leastShare * cell) continue;
        if (big.cell < contrast * small.cell) continue;
        const worth = LEADERS_WORTH[large - 1] * big.cell ** (following ? 6 : 2) * small.cell ** 2;
        const slots = () => [
          ...this.#slots(large, big, front),
          ...this.#slots(count - large, small, back),
        ];
        if (worth > best.worth) best = { worth, slots };
      }
    }
    return best.slots();
  }

  /**
   * Boards with their names beside them.
   * @param {number} count
   * @returns {Slot[]}
   */
  #row(count) {
    const [{ rows, cols }, across] = [this.#board, Math.floor(this.#area.width / count)];
    const cell = this.#sharp(Math.min(this.#area.height / rows, (0.6 * across) / cols));
    const tile = { y: 0, width: across - this.#gap, height: cell * rows, label: 0, cell };
    return Array.from({ length: count }, (_, i) => ({ x: i * across, ...tile }));
  }

  /** @returns {[Box, Box][]} the ways to cut the area in two, down or across */
  #splits() {
    const [{ width, height }, gap] = [this.#area, this.#gap];
    return Array.from({ length: 31 }, (_, i) => 0.26 + i / 50).flatMap((share) => {
      const [x, y] = [Math.round(share * width), Math.round(share * height)];
      const [left, top] = [
        { x: 0, y: 0, width: x - gap, height },
        { x: 0, y: 0, width, height: y - gap },
      ];
      return /** @type {[Box, Box][]} */ ([
        [left, { x, y: 0, width: width - x, height }],
        [top, { x: 0, y, width, height: height - y }],
      ]);
    });
  }

  /**
   * The first board large, and under it more small ones than fit.
   * @param {number} count
   */
  #scrolled(count) {
    const [{ width, height }, gap] = [this.#area, this.#gap];
    const top = { x: 0, y: 0, width, height: Math.round(height * 0.62) };
    const [first] = this.#slots(1, this.#fit(1, top), top);
    const columns = Math.max(1, Math.floor((width + gap) / (LEAST_WIDTH + 2 * gap)));
    const cell = this.#cellIn((width + gap) / columns - gap, Infinity);
    const below = { x: 0, y: first.height + gap, width, height: 0 };
    return [{ ...first, y: 0 }, ...this.#slots(count - 1, { columns, cell }, below)];
  }

  /**
   * The columns that give the boards their largest cells.
   * @param {number} count
   * @param {Area} area
   * @returns {Fit}
   */
  #fit(count, { width, height }) {
    const gap = this.#gap;
    let best = { columns: count, cell: 0 };
    for (let rows = 1; rows <= count; rows++) {
      const columns = Math.ceil(count / rows);
      const cell = this.#cellIn((width + gap) / columns - gap, (height + gap) / rows - gap);
      if (cell > best.cell) best = { columns, cell };
    }
    return best;
  }

  /**
   * The largest cell for a tile.
   * @param {number} width
   * @param {number} height
   */
  #cellIn(width, height) {
    const { rows, cols } = this.#board;
    const label = labelHeight(Math.min(width, (height * cols) / rows));
    return this.#sharp(Math.min(width / cols, (height - label) / rows));
  }

  /**
   * A whole number of device pixels, unless that would cost too much of a tiny cell.
   * @param {number} cell
   */
  #sharp(cell) {
    const pitch = cell * this.#density;
    return Math.max(0, pitch < 3 ? pitch : Math.floor(pitch)) / this.#density;
  }

  /**
   * Rows of tiles in the middle of a box, or from its top where they are too many.
   * @param {number} count
   * @param {Fit} fit
   * @param {Box} box
   * @returns {Slot[]}
   */
  #slots(count, { columns, cell }, box) {
    const [gap, width] = [this.#gap, cell * this.#board.cols];
    const label = labelHeight(width);
    const height = label + cell * this.#board.rows;
    // Width that is left over keeps one racer's result from the next one's place.
    const apart = clamp(
      (box.width - columns * width) / Math.max(1, columns - 1),
      gap,
      gap + width / 20,
    );
    const across = columns * (width + apart) - apart;
    const down = Math.ceil(count / columns) * (height + gap) - gap;
    const [x, y] = [box.x + (box.width - across) / 2, box.y + Math.max(0, box.height - down) / 2];
    return Array.from({ length: count }, (_, i) => ({
      x: Math.round(x + (i % columns) * (width + apart)),
      y: Math.round(y + Math.floor(i / columns) * (height + gap)),
      width,
      height,
      label,
      cell,
    }));
  }
}

/**
 * Lanes one under the other, in as many columns as keep them readable.
 * @param {number} count
 * @param {Area} area
 * @returns {Slot[]}
 */
export function trackSlots(count, { width, height }) {
  const wanted = Math.ceil((count * LANE.comfortable) / height);
  const columns = clamp(wanted, 1, Math.max(1, Math.floor(width / LANE.leastWidth)));
  const [rows, gap] = [Math.ceil(count / columns), 2 * gapIn({ width, height })];
  const across = Math.floor((width + gap) / columns);
  const down = Math.floor(clamp(height / rows, LANE.least, Math.min(LANE.most, across / 5)));
  const top = Math.max(0, Math.floor((height - rows * down) / 2));
  return Array.from({ length: count }, (_, i) => ({
    x: Math.floor(i / rows) * across,
    y: top + (i % rows) * down,
    width: across - gap,
    height: down,
    label: Math.round(down * 0.7),
    cell: 0,
  }));
}
